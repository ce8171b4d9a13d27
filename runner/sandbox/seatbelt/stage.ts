import { isUtf8 } from 'node:buffer';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { GATEWAY_PORT } from '../../network/gateway.ts';
import { unlock } from '../../support/files.ts';
import { contains, real } from '../paths.ts';
import { type Confinement, INSIDE, type Mount } from '../sandbox.ts';

/** Seatbelt has no mounts and no loopback of its own. This gives one command what they would, at other places. */
export interface Stage extends AsyncDisposable {
  folder: string;
  /** The command may only read this folder. */
  given: string;
  worktree: string;
  home: string;
  tmp: string;
  /** Puts the real path and address for each fixed one that a variable or a settings file names. */
  relocate(text: string): string;
  /** Leaves paths alone, since an argument may be a person's own text. */
  readdress(text: string): string;
}

export function setStage({ worktree, home, readOnly, gateway }: Confinement, port = GATEWAY_PORT): Stage {
  // The user's own temporary folder has a path so long that a unix socket in it could have no name.
  const folder = real(mkdtempSync('/tmp/sluice-'));
  const make = (name: string): string => mkdirSync(join(folder, name), { recursive: true }) ?? '';
  const places = {
    given: make('given'),
    worktree: worktree ? real(worktree.path) : make('work'),
    home: home ? real(home) : make('home'),
    tmp: make('tmp'),
  };
  const settings = (gateway?.readOnly ?? []).map((mount, index) => ({
    ...mount,
    copy: join(places.given, String(index)),
  }));
  const moved: Mount[] = [
    { source: places.worktree, target: INSIDE.worktree },
    { source: places.home, target: INSIDE.home },
    ...settings.map(({ copy, target }) => ({ source: copy, target })),
    ...readOnly.filter(({ source, target }) => real(target) !== real(source)),
  ];
  const readdress = (text: string) => text.replace(GATEWAY_ADDRESS, `$1${port}`);
  const relocatePath = (path: string) => {
    const mount = moved.find(({ target }) => contains(target, path));
    return mount ? mount.source + path.slice(mount.target.length) : path;
  };
  const relocate = (text: string) => readdress(text).replace(ABSOLUTE_PATH, relocatePath);

  for (const { source, copy } of settings) copyAs(source, copy, relocate);
  return { folder, ...places, relocate, readdress, [Symbol.asyncDispose]: () => remove(folder) };
}

/** Whole paths only, since a real one may have `/sluice/work` in its middle. */
const ABSOLUTE_PATH = /(?<=^|[\s:=])\/[^\s:]*/g;

/** In a URL, and as Java spells it, with the port apart. */
const GATEWAY_ADDRESS = new RegExp(`(127\\.0\\.0\\.1:|proxyPort=)${GATEWAY_PORT}\\b`, 'g');

/** Key stores and the like are copied as they are. */
function copyAs(source: string, copy: string, relocate: (text: string) => string): void {
  if (statSync(source).isDirectory()) {
    mkdirSync(copy);
    for (const name of readdirSync(source)) copyAs(join(source, name), join(copy, name), relocate);
    return;
  }
  const content = readFileSync(source);
  writeFileSync(copy, isUtf8(content) ? relocate(String(content)) : content);
}

async function remove(folder: string): Promise<void> {
  // The system clears what is left in /tmp.
  await unlock(folder)
    .then(() => rm(folder, { recursive: true, force: true }))
    .catch(() => {});
}
