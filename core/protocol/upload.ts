/** In base64 it fits a request's body. */
const PART_BYTES = 700_000;

/** What the CLI and the page each bring to an upload. */
export interface Api {
  post<T>(path: string, body: object): Promise<T>;
  toBase64(bytes: Uint8Array): string;
}

/** A `.git` can name programs to run, and the rest is what a Mac or Windows adds. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.git|__MACOSX|\.DS_Store|\._[^/]*|Icon\r|Thumbs\.db|desktop\.ini)(\/|$)/i.test(path);
}

/** Only one part is in memory at a time. */
export async function* partsOf(api: Api, content: Blob): AsyncGenerator<{ offset: number; base64: string }> {
  for (let offset = 0; offset < content.size; offset += PART_BYTES) {
    const part = new Uint8Array(await content.slice(offset, offset + PART_BYTES).arrayBuffer());
    yield { offset, base64: api.toBase64(part) };
  }
}
