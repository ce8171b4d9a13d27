import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { inPackage } from '../runner/package-root.ts';

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name !== 'node_modules');
  return names.sort().flatMap((name) => filesIn(join(path, name)));
}

/** Does a piece of set-up, unless it was last done to the end with these very inputs. */
export async function onceFor(
  inputs: string[],
  stampPath: string,
  label: string,
  action: () => Promise<void>,
): Promise<void> {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesIn(inPackage(input)))) {
    hash.update(relative(inPackage(), file)).update(readFileSync(file));
  }
  const [stamp, wanted] = [inPackage(stampPath), hash.digest('hex')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  console.error(`${label}…`);
  rmSync(stamp, { force: true });
  await action();
  writeFileSync(stamp, wanted);
}
