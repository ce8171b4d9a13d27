import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';

/** A file that the person named, where `-` is standard input. */
export async function readInput(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error) =>
    fail('request.invalid', `${file} cannot be read`, error.message),
  );
  return new TextDecoder().decode(bytes);
}
