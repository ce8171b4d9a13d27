import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { fail } from '../../core/protocol/reasons.ts';
import manifest from '../../package.json' with { type: 'json' };
import { say } from '../cli/terminal.ts';
import { inHome } from '../home.ts';
import { inPackage } from '../package-root.ts';
import { withoutOuterNpm } from '../service/modern-node.js';
import { serviceNode } from '../service/service.ts';
import { makePrivateFolder } from '../support/files.ts';

const VERSION = manifest.devDependencies.wrangler;
const PROGRAM = 'node_modules/wrangler/bin/wrangler.js';

const QUIET = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  // The banner is also what asks npm for a newer version.
  WRANGLER_HIDE_BANNER: 'true',
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: 'true',
  // Any other level would hide the JSON that is read here, or mix words into it.
  WRANGLER_LOG: 'log',
};

interface Ending {
  ok: boolean;
  stdout: string;
  stderr: string;
}

async function run(
  [program = '', ...args]: string[],
  { attended, ...options }: { cwd: string; env: NodeJS.ProcessEnv; attended?: boolean },
): Promise<Ending> {
  const child = spawn(program, args, {
    ...options,
    stdio: attended ? 'inherit' : ['ignore', 'pipe', 'pipe'],
  });
  const read = async (stream: NodeJS.ReadableStream | null): Promise<string> =>
    stream ? stripVTControlCharacters(await text(stream)) : '';
  const [stdout, stderr, [code]] = await Promise.all([
    read(child.stdout),
    read(child.stderr),
    once(child, 'exit'),
  ]);
  return { ok: code === 0, stdout, stderr };
}

/** A clone has it. An installed Sluice fetches the same version at its first deploy, and so stays small until then. */
export async function findWrangler(): Promise<string> {
  if (existsSync(inPackage(PROGRAM))) return inPackage(PROGRAM);
  const folder = inHome('wrangler', VERSION);
  if (existsSync(join(folder, PROGRAM))) return join(folder, PROGRAM);

  say(`Installing wrangler ${VERSION} into ${folder}…`);
  const cwd = makePrivateFolder(`${folder}.partial`);
  writeFileSync(join(cwd, 'package.json'), '{}\n');
  const command = ['npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', `wrangler@${VERSION}`];
  const { ok, stderr } = await run(command, { cwd, env: withoutOuterNpm() }).catch((error: Error) => ({
    ok: false,
    stderr: error.message,
  }));
  if (!ok) fail('install.failed', command.join(' '), stderr);
  rmSync(folder, { recursive: true, force: true });
  renameSync(cwd, folder);
  return join(folder, PROGRAM);
}

/** Wrangler, at work in a folder of its own. Cloudflare's credentials stay with it. */
export class Wrangler {
  readonly #program: string;
  readonly #folder: string;

  constructor(program: string, folder: string) {
    this.#program = program;
    this.#folder = folder;
  }

  get configFile(): string {
    return join(this.#folder, 'wrangler.json');
  }

  get #outputFile(): string {
    return join(this.#folder, 'output.jsonl');
  }

  /** When `attended`, it has the terminal, where it may ask the person something. */
  attempt(args: string[], attended = false): Promise<Ending> {
    const env = {
      ...process.env,
      ...QUIET,
      WRANGLER_CACHE_DIR: this.#folder,
      WRANGLER_OUTPUT_FILE_PATH: this.#outputFile,
    };
    return run([serviceNode(), this.#program, ...args, '--config', this.configFile], {
      cwd: this.#folder,
      env,
      attended,
    });
  }

  /** What it printed. */
  async run(args: string[], attended = false): Promise<string> {
    const ending = await this.attempt(args, attended);
    return ending.ok ? ending.stdout : failed(args, ending);
  }

  /** The records that it has written for programs to read. */
  records<T>(): (T & { type: string })[] {
    return readFileSync(this.#outputFile, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
}

export function failed(args: string[], { stdout, stderr }: Ending): never {
  const name = args.slice(0, 2).filter((word) => !word.startsWith('-'));
  return fail('deploy.failed', ['wrangler', ...name].join(' '), stderr.trim() || stdout);
}
