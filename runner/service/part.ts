import { spawn } from 'node:child_process';
import { type Failure, fail } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { explain } from '../support/explain.ts';
import { log } from '../support/log.ts';
import { tryLock } from './lock.ts';

export type PartMessage<Ready> =
  { type: 'ready'; value: Ready } | { type: 'failed' | 'given-up'; failure: Failure };

/**
 * A part leads a process group. This shell waits on a pipe that closes when the part dies, even by
 * `kill -9`, and then kills the group, so that neither workerd nor git outlives it.
 */
function tieChildren(): void {
  spawn('/bin/sh', ['-c', 'trap "" INT TERM HUP; read _; kill -s KILL 0'], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
}

function tell(message: PartMessage<unknown>): void {
  process.send?.(message);
}

/** Asks the supervisor to end this part for good, because starting it again would not help. */
export function giveUp(failure: Failure): void {
  tell({ type: 'given-up', failure });
}

/** The entry point of a process that `sluice up` supervises. It lives only as long as its supervisor. */
export function runPart<Settings, Ready>(name: string, start: (settings: Settings) => Promise<Ready>): void {
  process.title = `sluice ${name}`;
  process.on('disconnect', () => process.exit());
  process.on('uncaughtException', (error) => {
    log.fatal({ err: error }, `the ${name} crashed`);
    process.exit(1);
  });
  process.once('message', async (settings: Settings) => {
    try {
      tieChildren();
      if (!tryLock(name)) fail(name === 'runner' ? 'runner.running' : 'service.running', inHome());
      tell({ type: 'ready', value: await start(settings) });
    } catch (error) {
      log.error({ err: error }, `the ${name} could not start`);
      tell({ type: 'failed', failure: explain(error) });
    }
  });
}
