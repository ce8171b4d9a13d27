import { createHash } from 'node:crypto';

const MAGIC = 0xfeedfeed;
const VERSION = 2;
const TRUSTED_CERTIFICATE = 2;

/** Certificates in the JKS format, since Java reads no PEM. The password is empty. */
export function javaTrustStore(certificates: string[]): Buffer {
  const entries = certificates.flatMap((pem, index) => {
    const raw = Buffer.from(pem.replace(/-----.*-----/g, ''), 'base64');
    const createdAt = Buffer.alloc(8);
    return [
      number(TRUSTED_CERTIFICATE),
      name(`root-${index}`),
      createdAt,
      name('X.509'),
      number(raw.length),
      raw,
    ];
  });
  const body = Buffer.concat([number(MAGIC), number(VERSION), number(certificates.length), ...entries]);
  // The format salts its checksum with these words.
  return Buffer.concat([body, createHash('sha1').update('Mighty Aphrodite').update(body).digest()]);
}

function number(value: number, bytes = 4): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

function name(text: string): Buffer {
  return Buffer.concat([number(text.length, 2), Buffer.from(text)]);
}
