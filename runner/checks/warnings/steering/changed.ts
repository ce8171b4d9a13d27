import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Git } from '../../../git/git.ts';
import { unmatched } from '../../diagnostics/multiset.ts';
import { type Edit, withoutRenames } from '../../edits/edits.ts';
import { isTestData } from '../../edits/file-kinds.ts';
import type { Plan } from '../../plan.ts';
import type { Doubt } from '../doubt.ts';
import { essenceOf } from './data.ts';
import { parseMakefile } from './makefile.ts';
import { scriptsIn } from './scripts.ts';
import { SETTINGS, type Settings } from './settings.ts';
import { type Stop, type Trace, trace } from './trace.ts';

const traces = new LRUCache<string, Trace>({ max: 200 });

/** The edits to what the checks run, and to the settings of the tools that they run. */
export async function changedSteering(git: Git, plan: Plan, base: string, edits: Edit[]): Promise<Doubt[]> {
  const commands = [
    ...plan.checks.map(({ run }) => run),
    ...(plan.setup?.detected === false ? [plan.setup.run] : []),
  ];
  const key = `${base}:${plan.folder}`;
  const way = traces.get(key) ?? (await trace(git, base, plan.folder || '.', commands));
  traces.set(key, way);

  const files = withoutRenames(edits);
  const stopsIn = Map.groupBy(way.stops, ({ path }) => path);
  const inUse = SETTINGS.filter(({ tool }) => way.isOpaque || tool.test(way.commands));
  const newStems = new Set(
    edits.filter(({ status }) => status !== 'modified').flatMap(({ path, from }) => [path, from].map(stemOf)),
  );

  const configured = files.filter((edit) =>
    inUse.some((settings) => altersSettings(edit, plan.folder, settings)),
  );
  const newFolders = await foldersNewSince(git, base, configured, edits);
  return [
    ...files.flatMap((edit) =>
      changedStops(edit, stopsIn.get(edit.path) ?? [], newStems).map((label) => ({ path: edit.path, label })),
    ),
    ...configured.filter(({ path }) => !newFolders.has(posix.dirname(path))).map(({ path }) => ({ path })),
  ].map((found) => ({ code: 'checks.changed', ...found }));
}

function altersSettings(
  { path, before, after, isUnread }: Edit,
  folder: string,
  { matches, read, may }: Settings,
): boolean {
  const within = folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
  if (!matches(within) || (isTestData(path) && !path.includes('/.bin/'))) return false;
  if (isUnread) return true;
  const [old, now] = [read(path, before), read(path, after)];
  if (!may) return canonical(old) !== canonical(now);
  const listed = (value: unknown): string[] => [value].flat(2).filter(Boolean).map(canonical);
  const gained = unmatched(listed(old), listed(now), String);
  if (may === 'shrink') return gained.length > 0;
  const isExclusion = (member: string): boolean => member.startsWith('"!');
  return unmatched(listed(now), listed(old), String).length > 0 || gained.some(isExclusion);
}

/** The order of keys has no meaning. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) => {
    if (typeof inner === 'bigint') return String(inner);
    const isTable = typeof inner === 'object' && inner !== null && !Array.isArray(inner);
    return isTable ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => a.localeCompare(b))) : inner;
  });
}

/** A new package brings its own settings, which govern nothing that was there, unless something moved in. */
async function foldersNewSince(
  git: Git,
  base: string,
  configured: Edit[],
  edits: Edit[],
): Promise<Set<string>> {
  const entered = new Set(
    edits.filter(({ status }) => status === 'renamed').flatMap(({ path }) => foldersAbove(path)),
  );
  const folders = configured
    .filter(
      ({ path, status }) =>
        status === 'added' && !/(^|\/)\.[^/]*\/|\n|node_modules|conftest|sorbet/.test(path),
    )
    .map(({ path }) => posix.dirname(path))
    .filter((folder) => folder !== '.' && !entered.has(folder));
  if (folders.length === 0) return new Set();
  const input = folders.map((folder) => `${base}:${folder}`).join('\n');
  const answers = (await git.text(['cat-file', '--batch-check'], { input })).split('\n');
  return new Set(folders.filter((_, at) => answers[at]?.endsWith(' missing')));
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function stemOf(path: string): string {
  return posix.parse(path).name;
}

function changedStops(
  { path, before, after, status, isUnread }: Edit,
  stops: Stop[],
  newStems: Set<string>,
): string[] {
  if (stops.length === 0) return [];
  const kind = stops[0]?.kind;
  if (isUnread || (kind === 'file' && status !== 'modified')) return [path];
  const [old, now] = [before, after].map((text) => definitionsIn(kind, path, text, newStems));
  const where = path === 'package.json' ? '' : ` of ${path}`;
  return stops
    .filter(({ name }) => old?.get(name) !== now?.get(name))
    .map(({ name }) =>
      kind === 'file' ? path : kind === 'script' ? `the ${name} script${where}` : `${name} in ${path}`,
    );
}

function definitionsIn(
  kind: Stop['kind'] | undefined,
  path: string,
  text: string,
  newStems: Set<string>,
): Map<string, string> {
  if (kind === 'script') return scriptsIn(text);
  if (kind === 'file') return new Map([['', essenceOf(path, text)]]);
  // A Makefile lists its sources, so it has to follow the files that a change adds, renames or deletes.
  const isListed = (word: string): boolean => /^[\w./-]+\.\w+$/.test(word) && newStems.has(stemOf(word));
  return new Map(
    [...parseMakefile(text)].map(([name, { words, recipe }]) => {
      const kept = words.split(/\s+/).filter((word) => word && (name === 'include' || !isListed(word)));
      return [name, `${kept.join(' ')}\n${recipe}`];
    }),
  );
}
