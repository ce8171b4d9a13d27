import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { inHome } from '../home.ts';
import { makePrivateFolder } from '../support/files.ts';
import { keepAlive } from '../support/keep-alive.ts';

export interface Running {
  stdout: Readable;
  stderr: Readable;
  /** Null if it was killed. */
  code: Promise<number | null>;
}

/** A line is split into words, and never run as shell text. Both streams end with the mark and the exit code. */
const LOOP = `set -f
while read -r hasInput words; do
  if [ "$hasInput" = true ]; then "$@" $words <"$INPUT"; else "$@" $words </dev/null; fi
  code=$?; printf %s%03d "$MARK" $code; printf %s%03d "$MARK" $code >&2
done`;
const CODE_DIGITS = 3;

const IDLE_MS = 10 * 60_000;
const MAX_IDLE = 3;

interface Shell {
  process: ChildProcessWithoutNullStreams;
  mark: string;
  inputFile: string;
  expiry?: NodeJS.Timeout;
}

/**
 * Starts one command again and again, with other words after it, through small shells that stay. Forking the runner
 * takes longer than most git commands do, and holds up its other jobs meanwhile.
 */
export class Launcher {
  readonly #command: string[];
  readonly #env: NodeJS.ProcessEnv;
  readonly #idle = new Set<Shell>();

  constructor(command: string[], env: NodeJS.ProcessEnv) {
    this.#command = command;
    this.#env = env;
  }

  /** Whether these words would arrive as they are. */
  static carries(words: string[]): boolean {
    return words.every((word) => /^[!-~]+$/.test(word));
  }

  start(words: string[], input?: string | Uint8Array): Running {
    const [shell = this.#open()] = this.#idle;
    if (input !== undefined) {
      makePrivateFolder(dirname(shell.inputFile));
      writeFileSync(shell.inputFile, input);
    }
    this.#idle.delete(shell);
    clearTimeout(shell.expiry);
    keepAlive(shell.process, true);

    const [out, err] = [
      untilMark(shell.process.stdout, shell.mark),
      untilMark(shell.process.stderr, shell.mark),
    ];
    shell.process.stdin.write(`${input !== undefined} ${words.join(' ')}\n`);
    const code = Promise.all([out.code, err.code]).then(([code, again]) => {
      if (input !== undefined) rmSync(shell.inputFile, { force: true });
      if (code === null || again === null || this.#idle.size >= MAX_IDLE) this.#close(shell);
      else this.#rest(shell);
      return code;
    });
    return { stdout: out.stream, stderr: err.stream, code };
  }

  #open(): Shell {
    const mark = randomUUID();
    const inputFile = inHome('trash', `input-${mark}`);
    const env = { ...this.#env, MARK: mark, INPUT: inputFile };
    const shell = {
      mark,
      inputFile,
      process: spawn('/bin/sh', ['-c', LOOP, 'launcher', ...this.#command], { env }),
    };
    for (const event of ['error', 'exit']) shell.process.on(event, () => this.#close(shell));
    shell.process.stdin.on('error', () => {});
    this.#rest(shell);
    return shell;
  }

  #rest(shell: Shell): void {
    keepAlive(shell.process, false);
    shell.expiry = setTimeout(() => this.#close(shell), IDLE_MS).unref();
    this.#idle.add(shell);
  }

  #close(shell: Shell): void {
    this.#idle.delete(shell);
    clearTimeout(shell.expiry);
    shell.process.stdin.end();
  }
}

/** One command's share of a shell's stream. A reader who stops early closes the pipe, which ends the command. */
function untilMark(source: Readable, mark: string): { stream: Readable; code: Promise<number | null> } {
  const stream = new PassThrough();
  const { promise: code, resolve } = Promise.withResolvers<number | null>();
  let tail: Buffer = Buffer.alloc(0);

  function take(chunk: Buffer): void {
    const bytes = Buffer.concat([tail, chunk]);
    tail = bytes.subarray(-(mark.length + CODE_DIGITS));
    stream.write(bytes.subarray(0, bytes.length - tail.length));
    const last = tail.toString('latin1');
    if (last.length === mark.length + CODE_DIGITS && last.startsWith(mark))
      end(Number(last.slice(mark.length)));
  }
  function end(result: number | null): void {
    source.off('data', take).off('close', cutOff);
    stream.off('close', abandon).end();
    resolve(result);
  }
  const cutOff = (): void => end(null);
  const abandon = (): void => void source.destroy();

  source.on('data', take).on('close', cutOff);
  stream.on('close', abandon);
  if (source.destroyed) cutOff();
  return { stream, code };
}
