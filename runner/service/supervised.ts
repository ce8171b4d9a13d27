import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type Failure, failure, SluiceError } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { inPackage } from '../package-root.ts';
import type { PartMessage } from './part.ts';

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 10_000;
/** A part that lived this long is restarted at once. One that keeps dying waits longer each time. */
const STEADY_MS = 2000;

/** One process of the service, started again whenever it dies. */
export class Supervised<Settings extends object, Ready> {
  readonly #name: string;
  readonly #node: string;
  readonly #log = openSync(inHome('service.log'), 'a', 0o600);
  #child: ChildProcess;
  #stopped = false;
  #lastWord: Failure | undefined;

  /** The process starts loading at once, while its settings are still being worked out. */
  constructor(name: string, node: string) {
    this.#name = name;
    this.#node = node;
    this.#child = this.#fork();
  }

  start(settings: Settings): Promise<Ready> {
    const child = this.#child;
    return new Promise((resolve, reject) => {
      const died = (): void =>
        reject(
          new SluiceError(failure('internal', `the ${this.#name} stopped; see ${inHome('service.log')}`)),
        );
      child.once('exit', died).once('message', (message: PartMessage<Ready>) => {
        if (message.type === 'ready') resolve(message.value);
        else reject(new SluiceError(message.failure));
      });
      child.send(settings, (error) => error && died());
    });
  }

  /** Resolves once the part has been stopped, with its reason if it gave up by itself. */
  async keepAlive(settings: Settings, report: (news: string) => void): Promise<Failure | undefined> {
    for (let pause = 0, startedAt = 0; ; ) {
      await this.#exited();
      if (this.#stopped) return this.#lastWord;
      pause = Date.now() - startedAt > STEADY_MS ? 0 : Math.min(LAST_RETRY_MS, 2 * pause || FIRST_RETRY_MS);
      report(`The ${this.#name} stopped, and is starting again.`);
      await delay(pause);
      if (this.#stopped) return this.#lastWord;

      startedAt = Date.now();
      this.#child = this.#fork();
      await this.start(settings).catch((error: Error) => {
        report(error.message);
        this.#child.kill('SIGKILL');
      });
    }
  }

  /** Every part is built to be killed, so there is no slower way to stop. */
  stop(): Promise<unknown> {
    this.#stopped = true;
    const exited = this.#exited();
    if (this.#isRunning() && this.#child.pid) process.kill(-this.#child.pid, 'SIGKILL');
    return exited;
  }

  #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  async #exited(): Promise<void> {
    if (this.#isRunning()) await once(this.#child, 'exit');
  }

  #fork(): ChildProcess {
    return fork(inPackage('dist', `${this.#name}.cjs`), {
      execPath: this.#node,
      execArgv: ['--disable-warning=ExperimentalWarning'],
      cwd: inHome(),
      env: { ...process.env, SLUICE_HOME: inHome() },
      detached: true,
      stdio: ['ignore', this.#log, this.#log, 'ipc'],
    }).on('message', (message: PartMessage<Ready>) => {
      if (message.type !== 'given-up') return;
      this.#lastWord = message.failure;
      void this.stop();
    });
  }
}
