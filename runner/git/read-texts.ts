import type { Git } from './git.ts';

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_TOTAL_BYTES = 32 * 1024 * 1024;

/** The texts of many blobs, by hash, from two processes. Those that pass the bounds are left out, later ones first. */
export async function readTexts(git: Git, blobs: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (blobs.length === 0) return texts;

  const sizes = await git.text(['cat-file', '--batch-check'], { input: [...new Set(blobs)].join('\n') });
  let room = MAX_TOTAL_BYTES;
  const wanted = sizes.split('\n').flatMap((header) => {
    const [blob = '', type, digits] = header.split(' ');
    const size = Number(digits);
    if (type !== 'blob' || size > Math.min(room, MAX_FILE_BYTES)) return [];
    room -= size;
    return [{ blob, size, header }];
  });

  const bytes = await git.bytes(['cat-file', '--batch'], {
    input: wanted.map(({ blob }) => blob).join('\n'),
  });
  let at = 0;
  for (const { blob, size, header } of wanted) {
    at += header.length + 1;
    texts.set(blob, new TextDecoder().decode(bytes.subarray(at, at + size)));
    at += size + 1;
  }
  return texts;
}
