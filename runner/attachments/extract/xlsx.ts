import readWorkbook from 'read-excel-file/node';

/** Each sheet under its name, with a tab between cells. */
export async function xlsxText(file: string): Promise<string> {
  // Numbers stay as they were written, since a long one would be rounded.
  const sheets = await readWorkbook(file, { parseNumber: (digits) => digits });
  return sheets
    .filter(({ data }) => data.length > 0)
    .map(
      ({ sheet, data }) => `[Sheet ${sheet}]\n${data.map((row) => row.map(cellText).join('\t')).join('\n')}`,
    )
    .join('\n\n');
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00:00)?\.000Z$/, '');
  return String(cell ?? '').replace(/[\t\r\n]+/g, ' ');
}
