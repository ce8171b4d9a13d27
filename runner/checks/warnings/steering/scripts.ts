import { parseData, pick } from './data.ts';

/** The scripts of a package.json or a composer.json. */
export function scriptsIn(manifest: string): Map<string, string> {
  const scripts = pick(parseData('package.json', manifest), 'scripts');
  return new Map(Object.entries(scripts ?? {}).map(([name, run]) => [name, [run].flat().join('\n')]));
}
