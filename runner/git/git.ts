import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';
import { Launcher, type Running } from './launcher.ts';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Runs to its end even if the runner is killed, so that it leaves no lock in the user's repository. */
  outlivesRunner?: boolean;
}

interface GitResult {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/** No hook, monitor or background job runs, whatever any configuration says. */
const ALWAYS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'core.fsync=committed',
  'core.fsyncMethod=batch',
].flatMap((setting) => ['-c', setting]);

/** These would point git at another repository, as they do for a Sluice that a hook started. */
const PLACING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_.*|NAMESPACE|PREFIX)$/;

/** Git in one place, with one environment. Results are judged by exit code and never by git's words. */
export class Git {
  readonly #args: string[];
  readonly #env: NodeJS.ProcessEnv;
  readonly #launcher: Launcher | undefined;

  constructor(args: string[], env: NodeJS.ProcessEnv, launcher?: Launcher) {
    this.#args = args;
    this.#env = env;
    this.#launcher = launcher;
  }

  /** With the user's own configuration, for the user's own repository. */
  static asUser(folder: string): Git {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !PLACING.test(name)));
    return new Git(['-C', folder], { ...env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' });
  }

  /** With no configuration but the store's own, so that no attribute in a tree can name a program to run. */
  static isolated(store: string): Git {
    const nowhere = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1' };
    return new Git([], { PATH: process.env.PATH, GIT_DIR: store, ...nowhere });
  }

  with(env: Record<string, string>, ...args: string[]): Git {
    return new Git([...this.#args, ...args], { ...this.#env, ...env });
  }

  /** The same git, for an owner that lasts and calls it often. */
  resident(): Git {
    return new Git(this.#args, this.#env, new Launcher(['git', ...ALWAYS, ...this.#args], this.#env));
  }

  async attempt(
    args: string[],
    options: GitOptions = {},
    read: (stdout: Readable) => Promise<Buffer> = buffer,
  ): Promise<GitResult> {
    const running = this.#start(args, options);
    const [stdout, stderr, code] = await Promise.all([
      read(running.stdout),
      text(running.stderr),
      running.code,
    ]);
    return { code, stdout, stderr };
  }

  #start(args: string[], { input, env, signal, outlivesRunner }: GitOptions): Running {
    const isPlain = !env && !signal && !outlivesRunner && Launcher.carries(args);
    if (this.#launcher && isPlain) return this.#launcher.start(args, input);

    const child = spawn('git', [...ALWAYS, ...this.#args, ...args], {
      env: { ...this.#env, ...env },
      signal,
      detached: outlivesRunner,
    });
    child.stdin.on('error', () => {}).end(input);
    return { stdout: child.stdout, stderr: child.stderr, code: once(child, 'close').then(([code]) => code) };
  }

  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const { code, stdout, stderr } = await this.attempt(args, options);
    return code === 0 ? stdout : gitFailure(args, stderr);
  }

  /** Stops git once its output has passed `limit`, so that memory stays bounded. */
  async upTo(limit: number, args: string[], goodCodes = [0]): Promise<{ bytes: Buffer; cut: boolean }> {
    const { code, stdout, stderr } = await this.attempt(args, {}, async (stream) => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of stream) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > limit) break;
      }
      return Buffer.concat(chunks);
    });
    const cut = stdout.length > limit;
    return goodCodes.includes(code ?? -1) || cut ? { bytes: stdout, cut } : gitFailure(args, stderr);
  }

  /** The output without its last line break. */
  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  async rawList(args: string[]): Promise<string[]> {
    return splitRawList(await this.bytes(args));
  }

  async succeeds(args: string[]): Promise<boolean> {
    return (await this.attempt(args)).code === 0;
  }

  /** A file of a commit or tree, or undefined if it has none at that path. */
  async file(treeish: string, path: string): Promise<Buffer | undefined> {
    const { code, stdout } = await this.attempt(['cat-file', 'blob', `${treeish}:${path}`]);
    return code === 0 ? stdout : undefined;
  }
}

export function gitFailure(args: string[], stderr: string): never {
  // Git has one exit code for every fatal error, so only its words tell of a full disk.
  if (/No space left on device|Out of diskspace|Disk quota exceeded/.test(stderr))
    fail('storage.unwritable', 'the disk', stderr);
  return fail('git.failed', `run ${args.find((word) => /^\w[\w-]*$/.test(word))}`, stderr);
}

/** NUL-separated output, one character a byte, so that a name in any encoding can be handed back. */
export function splitRawList(bytes: Buffer): string[] {
  return bytes.toString('latin1').split('\0').slice(0, -1);
}

export function joinRawList(items: string[]): Buffer {
  return Buffer.from(items.map((item) => `${item}\0`).join(''), 'latin1');
}
