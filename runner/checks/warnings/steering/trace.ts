import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Git } from '../../../git/git.ts';
import { readTexts } from '../../../git/read-texts.ts';
import { listTree } from '../../../trust/reach.ts';
import { isTestCode, languageOf } from '../../edits/file-kinds.ts';
import { type Call, callsIn, filesRunBy, optionOf } from './commands.ts';
import { ALWAYS_IN_FORCE, parseMakefile } from './makefile.ts';
import { scriptsIn } from './scripts.ts';

/** Something that a check's command leads to. It need not exist in the base, as with a `pretest` script. */
export interface Stop {
  kind: 'script' | 'make' | 'file';
  path: string;
  /** The script, the target or the variable. */
  name: string;
}

export interface Trace {
  stops: Stop[];
  /** The text of every command on the way. */
  commands: string;
  /** Whether the way leads into a program that may run any tool. */
  isOpaque: boolean;
}

const RUNS_SCRIPTS =
  /^(npm|pnpm|yarn|bun|composer|run-[sp]|npm-run-all2?|concurrently|turbo|nx|lerna|wireit)$/;
const IN_MEMBERS = /^(turbo|nx|lerna|workspaces?|-r|-w|-ws|-F|--(recursive|workspaces?|filter))(=|$)/;
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
/** A check may run the product to see what it does, and the product is there to be changed. */
const PRODUCT = /(^|\/)(src|lib|bin|cmd|dist)\/|(^|\/)(index|main|app|cli|server|manage)\.\w+$/;
const TOOLING = /test|check|lint|verify|script|tool|build|(^|[^a-z])(ci|run|env|common)([^a-z]|$)/i;
const RUNNER = /(^|[/._-])(run|runner|runtests|setup|config|pytest)([._-][^/]*)?$/;
const MAX_STOPS = 20_000;

/** Follows commands through the base's package scripts, workspace members, Makefiles and shell scripts. */
export async function trace(git: Git, base: string, top: string, commands: string[]): Promise<Trace> {
  const stops = new Map<string, Stop>();
  const queue = commands.map((text) => ({ text, folder: top, script: '' }));
  const texts = new Map<string, string>();
  let members: string[] | undefined;
  let isOpaque = false;

  async function read(path: string): Promise<string> {
    if (!texts.has(path)) texts.set(path, new TextDecoder().decode(await git.file(base, path)));
    return texts.get(path) as string;
  }

  function isNew(stop: Stop): boolean {
    const key = JSON.stringify(stop);
    return stops.size < MAX_STOPS && !stops.has(key) && Boolean(stops.set(key, stop));
  }

  async function readMembers(): Promise<string[]> {
    const manifests = [...(await listTree(git, base))]
      .filter(([path]) => path.endsWith('/package.json') && !/(^|\/)(node_modules|fixtures?)\//.test(path))
      .map(([path, entry]) => ({ path, blob: String(entry.split(' ')[2]) }));
    const found = await readTexts(
      git,
      manifests.map(({ blob }) => blob),
    );
    for (const { path, blob } of manifests) texts.set(path, found.get(blob) ?? '');
    return manifests.map(({ path }) => path);
  }

  async function followScripts(call: Call): Promise<void> {
    const folder = posix.join(call.folder, optionOf(call, /^(-C|--(prefix|cwd|dir))$/) ?? '.');
    const isEverywhere = [call.program, ...call.args].some((word) => IN_MEMBERS.test(word));
    if (isEverywhere) members ??= await readMembers();
    const own = posix.join(folder, call.program === 'composer' ? 'composer.json' : 'package.json');
    const words = call.args
      .filter((arg) => !arg.startsWith('-'))
      .map((arg) => arg.replace(/^(npm|pnpm|yarn):(?=.)/, '').replace(/^t$/, 'test'));
    const isNamed = picomatch(words.filter((word) => /^[\w:*.-]+$/.test(word)));

    for (const path of isEverywhere ? (members ?? []) : [own]) {
      const scripts = scriptsIn(await read(path));
      const names = [...scripts.keys()].filter((name) => name && isNamed(name));
      for (const name of names.flatMap((one) => [`pre${one}`, one, `post${one}`]))
        if (isNew({ kind: 'script', path, name }))
          queue.push({
            text: scripts.get(name)?.replace(/^@(?!php)/gm, 'composer ') ?? '',
            folder: posix.dirname(path),
            script: '',
          });
    }
  }

  async function followMake(call: Call): Promise<void> {
    const folder = posix.join(call.folder, optionOf(call, /^(-C|--directory)$/) ?? '.');
    const chosen = optionOf(call, /^(-f|--file)$/);
    const paths = new Set((chosen ? [chosen] : MAKEFILES).map((name) => posix.join(folder, name)));
    const files = [];
    for (const path of paths) {
      const definitions = parseMakefile(await read(path));
      files.push({ path, definitions });
      for (const name of definitions.get('include')?.words.match(/\S+/g) ?? [])
        paths.add(posix.join(folder, name));
    }

    const targets = files.flatMap(({ definitions }) =>
      [...definitions].filter(([name]) => /^[a-z%]/.test(name)).map(([name]) => name),
    );
    const goals = call.args.filter((arg) => targets.includes(arg));
    const patterns = targets.filter((name) => name.includes('%'));
    const names = new Set([
      ...(goals.length > 0 ? goals : targets.slice(0, 1)),
      ...patterns,
      ...ALWAYS_IN_FORCE,
    ]);
    for (const name of names)
      for (const { path, definitions } of files) {
        const { words = '', recipe = '' } = definitions.get(name) ?? {};
        if (!isNew({ kind: 'make', path, name })) continue;
        const variables = [...`${words} ${recipe}`.matchAll(/\$[({](?:call )?(\w+)/g)].map(
          ([, variable]) => variable,
        );
        for (const next of [...(words.match(/[\w./-]+/g) ?? []), ...variables]) names.add(String(next));
        const expand = (whole: string, variable: string): string =>
          definitions.get(variable)?.words.trim() ?? whole;
        // Each line of a recipe has a shell of its own.
        for (const line of recipe.split('\n'))
          queue.push({ text: line.replace(/\$[({](\w+)[)}]/g, expand), folder, script: '' });
      }
  }

  async function followFile(path: string, isFromScript: boolean): Promise<void> {
    const isTooling = TOOLING.test(path) || (!isFromScript && !PRODUCT.test(path));
    // A test's edits are compared as tests.
    if (!isTooling || path.startsWith('..') || (isTestCode(path) && !RUNNER.test(path))) return;
    if (!isNew({ kind: 'file', path, name: '' })) return;
    const text = await read(path);
    if (/^#!.*sh\b/.test(text) || (!languageOf(path) && /(\.(ba)?sh|(^|\/)[^./]+)$/.test(path)))
      queue.push({ text, folder: top, script: path });
    else isOpaque ||= text !== '' && languageOf(path) !== undefined;
  }

  for (const { text, folder, script } of queue) {
    const calls = script
      ? [...callsIn(text, folder), ...callsIn(text, posix.dirname(script))]
      : callsIn(text, folder);
    for (const call of calls) {
      if (RUNS_SCRIPTS.test(call.program) || call.args[0] === '--run') await followScripts(call);
      if (/^g?make$/.test(call.program)) await followMake(call);
      for (const path of filesRunBy(call)) await followFile(path, script !== '');
    }
  }
  return { stops: [...stops.values()], commands: queue.map(({ text }) => text).join('\n'), isOpaque };
}
