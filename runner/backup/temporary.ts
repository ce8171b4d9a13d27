import { rmSync } from 'node:fs';

/** A path that is cleared now, of what a killed run left, and again when its scope or the process ends. */
export function temporary(path: string): { path: string } & Disposable {
  const clear = (): void => rmSync(path, { recursive: true, force: true });
  clear();
  process.once('exit', clear);
  return { path, [Symbol.dispose]: clear };
}
