import { crc32, deflateRawSync } from 'node:zlib';

// Small files of each format, written by hand.

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

/** A page for each content stream. */
export function pdfOf(streams, filter = '') {
  const kids = streams.map((_, index) => `${4 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${streams.length} >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...streams.flatMap((stream, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
      `<< /Length ${stream.length} ${filter} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  let [body, table] = ['%PDF-1.4\n', '0000000000 65535 f \n'];
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + end, 'latin1');
}

export const pdf = (...pages) =>
  pdfOf(pages.map((text) => (text ? `BT /F 12 Tf 50 700 Td (${text}) Tj ET` : '')));

/** An entry is its content, or `{ linkTo }`, or `{ content, claims }` for one that states another size. */
export function zip(entries) {
  const [parts, index] = [[], []];
  const numbers = (bytes, ...values) =>
    Buffer.concat(values.map((value) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));
  let offset = 0;
  for (const [path, entry] of Object.entries(entries)) {
    const [name, content] = [Buffer.from(path), Buffer.from(entry.content ?? (entry.linkTo || entry))];
    const packed = deflateRawSync(content);
    const header = Buffer.concat([
      numbers(2, 20, 0x800, 8, 0, 33),
      numbers(4, crc32(content), packed.length, entry.claims ?? content.length),
      numbers(2, name.length, 0),
    ]);
    const mode = (entry.linkTo ? 0o120777 : 0o100644) * 2 ** 16;
    index.push(
      numbers(4, 0x02014b50),
      numbers(2, 0x314),
      header,
      numbers(2, 0, 0, 0),
      numbers(4, mode, offset),
      name,
    );
    parts.push(Buffer.concat([numbers(4, 0x04034b50), header, name, packed]));
    offset += parts.at(-1).length;
  }
  const [count, directory] = [parts.length, Buffer.concat(index)];
  const end = [
    numbers(4, 0x06054b50, 0),
    numbers(2, count, count),
    numbers(4, directory.length, offset),
    numbers(2, 0),
  ];
  return Buffer.concat([...parts, directory, ...end]);
}

const OFFICE = 'http://schemas.openxmlformats.org';

export function docx(body) {
  return zip({
    '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types"/>`,
    'word/document.xml': `<?xml version="1.0"?><w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
}

/** One sheet called Prices. Its shared strings are Item and Tea, and style 1 is a date. */
export function xlsx(rows) {
  const [main, related] = [
    `xmlns="${OFFICE}/spreadsheetml/2006/main"`,
    `${OFFICE}/officeDocument/2006/relationships`,
  ];
  const parts = {
    worksheet: 'worksheets/sheet1.xml',
    sharedStrings: 'sharedStrings.xml',
    styles: 'styles.xml',
  };
  const links = Object.entries(parts).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${related}/${type}" Target="${target}"/>`,
  );
  return zip({
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${related}"><sheets><sheet name="Prices" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${OFFICE}/package/2006/relationships">${links.join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst ${main}><si><t>Item</t></si><si><t>Tea</t></si></sst>`,
    'xl/styles.xml': `<styleSheet ${main}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${rows}</sheetData></worksheet>`,
  });
}
