import { existsSync, readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { parse as parseToml } from 'smol-toml';
import { Choice, Effort } from '../../../core/protocol/choice.ts';
import { real } from '../../sandbox/paths.ts';
import { holdsCredential } from '../../secrets/find-credentials.ts';
import { hiddenPaths } from '../../secrets/hidden-paths.ts';
import { variable } from '../accounts/account.ts';
import type { Layout } from '../cli.ts';
import type { CliSettings } from '../settings.ts';
import { type PlainFile, plainFiles } from './plain-files.ts';

const MAX_ITEM_BYTES = 5_000_000;
const MAX_ITEM_FILES = 500;
/** Several CLIs look for the user's skills here too. */
const SHARED_SKILLS = '.agents/skills';

/** What comes along from the user's own set-up. An `item` is one skill, say, and `path` a file of it. */
export interface Personal {
  files: { item: string; path: string; source: string }[];
  leftOut: string[];
}

export function ownersFolder(layout: Layout, { folder }: CliSettings): string {
  return folder ?? (layout.variable && variable(layout.variable)) ?? join(homedir(), layout.folder);
}

export async function personalFiles(layout: Layout, config: CliSettings): Promise<Personal> {
  const personal: Personal = { files: [], leftOut: [] };
  if (config.personal === false) return personal;
  const folder = ownersFolder(layout, config);
  const items = new Map<string, string>();
  if (layout.instructions) items.set(layout.instructions, join(folder, layout.instructions));

  async function addEach(place: string | undefined, source: string, setting?: 'subagents' | 'plugins') {
    if (!place) return;
    const names = (await readdir(source).catch(() => [])).filter((name) => !name.startsWith('.'));
    for (const name of names) {
      if (setting && !config[setting]) personal.leftOut.push(`${join(place, name)}: \`${setting}\` is off`);
      else items.set(join(place, name), join(source, name));
    }
  }
  await addEach(layout.skills, join(homedir(), SHARED_SKILLS));
  await addEach(layout.skills, join(folder, layout.skills ?? ''));
  await addEach(layout.subagents, join(folder, layout.subagents ?? ''), 'subagents');
  await addEach(layout.plugins, join(folder, layout.plugins ?? ''), 'plugins');

  // People link an item from a dotfiles folder. A link inside one may be a stranger's, and is not followed.
  for (const [item, source] of items) await addItem(personal, item, real(source));
  return personal;
}

async function addItem(personal: Personal, item: string, root: string): Promise<void> {
  const files: PlainFile[] = [];
  let bytes = 0;
  for await (const file of plainFiles(root, (path) => basename(path) !== '.git')) {
    bytes += file.size;
    if (files.push(file) > MAX_ITEM_FILES || bytes > MAX_ITEM_BYTES) {
      personal.leftOut.push(`${item}: it is too large`);
      return;
    }
  }
  const hidden = hiddenPaths();
  for (const file of files) {
    const [path, source] = [join(item, file.path), join(root, file.path)];
    const objection = hidden.includes(path) ? 'it may hold a secret' : await objectionTo(source, file);
    if (objection) personal.leftOut.push(`${path}: ${objection}`);
    else personal.files.push({ item, path, source });
  }
}

const scanned = new LRUCache<string, Promise<string | undefined>>({ max: 10_000 });

function objectionTo(source: string, { changedAt }: PlainFile): Promise<string | undefined> {
  const key = `${source} ${changedAt}`;
  const objection =
    scanned.get(key) ??
    readFile(source, 'utf8')
      .then(async (text) => ((await holdsCredential(source, text)) ? 'it holds a credential' : undefined))
      .catch(() => 'it is unreadable');
  scanned.set(key, objection);
  return objection;
}

const MANIFEST = /^(.*?)\/(\.\w+-plugin\/|\.github\/plugin\/)?plugin\.json$/;

/** The folders that have a plugin's manifest, and for a CLI without those each item among the plugins. */
export function pluginsIn({ plugins }: Layout, { files }: Personal): string[] {
  const inPlugins = files.filter(({ item }) => plugins && item.startsWith(`${plugins}/`));
  const marked = inPlugins.flatMap(({ path }) => MANIFEST.exec(path)?.[1] ?? []);
  // Claude Code keeps a version that it has replaced for some days.
  const isCurrent = (folder: string) => !inPlugins.some(({ path }) => path === `${folder}/.orphaned_at`);
  return [...new Set(marked.length > 0 ? marked.filter(isCurrent) : inPlugins.map(({ item }) => item))];
}

interface Preferences {
  model?: string;
  effort?: Effort;
  carried: string[];
  leftOut: string[];
}

/** Only the model and the effort are taken from a settings file, since the rest may hold keys and commands. */
export function preferences(layout: Layout, config: CliSettings): Preferences {
  const none = { carried: [], leftOut: [] };
  if (!layout.settings || config.personal === false) return none;
  const { file, model: modelKey, effort: effortKey, unless } = layout.settings;
  const path = join(ownersFolder(layout, config), file);
  if (!existsSync(path)) return none;

  let saved: object;
  try {
    saved = { ...(file.endsWith('.toml') ? parseToml : JSON.parse)(readFileSync(path, 'utf8')) };
  } catch {
    return { carried: [], leftOut: [`${file}: it is unreadable`] };
  }
  const at = (key = '') => key.split('.').reduce<unknown>((value, name) => Object(value)[name], saved);
  // The model of another provider would be unknown to this one.
  const model = at(unless) ? undefined : Choice.shape.model.safeParse(at(modelKey)).data;
  const effort = Effort.safeParse(at(effortKey) === 'xhigh' ? 'max' : at(effortKey)).data;
  const taken = [model && modelKey, effort && effortKey].filter((key) => key !== undefined);
  const rest = Object.keys(saved).filter((name) => !taken.some((key) => key.split('.')[0] === name));
  return {
    model,
    effort,
    carried: taken.map((key) => `${file}: ${key}`),
    leftOut: rest.length > 0 ? [`${file}: ${rest.join(', ')}`] : [],
  };
}
