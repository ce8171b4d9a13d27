import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inPackage } from '../package-root.ts';
import { Semaphore } from '../support/semaphore.ts';
import { ENDINGS, type Ending, LIMITS } from './extract/endings.ts';
import { noteOn } from './notes.ts';
import { PARTS } from './store.ts';

/** For all the documents of one folder or archive. */
const TOTAL_MS = 5 * 60_000;

const NOTES: Record<Exclude<Ending, 'read'> | 'skipped', string> = {
  cut: `Only the first ${LIMITS.chars.toLocaleString('en')} characters were extracted`,
  blank: 'There is no text, so an agent has to look at it',
  locked: 'No text was extracted, because of a password',
  unreadable: 'No text was extracted, because it could not be read',
  overLimit: 'No text was extracted, because that took too much time or memory',
  skipped: 'No time was left to extract text',
};

/** One at a time, which bounds the memory that all uploads together can take. */
const turns = new Semaphore();

export function isDocument(path: string): boolean {
  return /\.(pdf|docx|xlsx)$/i.test(path);
}

/** Writes the text of these files of an attachment. One that cannot be read gives a note, and never an error. */
export async function readDocuments(
  folder: string,
  paths: string[],
): Promise<{ texts: number; hasBlank: boolean; notes: string[] }> {
  const endings = new Map<string, Ending | 'skipped'>();
  let spentMs = 0;
  for (const path of paths) {
    await turns.run(async () => {
      const startedAt = Date.now();
      endings.set(path, spentMs < TOTAL_MS ? await extract(folder, path) : 'skipped');
      spentMs += Date.now() - startedAt;
    });
  }
  const having = (ending: string): string[] => paths.filter((path) => endings.get(path) === ending);
  return {
    texts: having('read').length + having('cut').length,
    hasBlank: having('blank').length > 0,
    notes: Object.entries(NOTES).flatMap(([ending, note]) => noteOn(note, having(ending))),
  };
}

/** In a process of its own, so that no document can take the runner's memory or hold up its other work. */
async function extract(folder: string, path: string): Promise<Ending> {
  const [document, text] = [join(folder, PARTS.files, path), join(folder, PARTS.text, `${path}.txt`)];
  const child = spawn(process.execPath, [inPackage('dist', 'extract.cjs'), document, text], {
    env: {},
    stdio: 'ignore',
  });
  const [code] = await once(child, 'exit');
  const ending = (Object.keys(ENDINGS) as Ending[]).find((name) => ENDINGS[name] === code) ?? 'unreadable';
  if (ending !== 'read' && ending !== 'cut') rmSync(text, { force: true });
  return ending;
}
