import { spawnSync } from 'node:child_process';
import { fail, type ReasonCode } from '../../../core/protocol/reasons.ts';

export interface Launch {
  command: string[];
  environment: Record<string, string>;
}

/** The system's way to keep one of a user's programs going. */
export interface ServiceManager {
  /** Where the service's definition goes. */
  file: string;
  /** What a person should know once it is installed. */
  advice: string[];
  /** Fails if this session has no such manager. */
  probe(): void;
  define(launch: Launch): string;
  /** Starts it now and at each login, in place of one that is running. */
  start(): void;
  /** Stops it, now and for later logins. */
  stop(): void;
}

/** The exit code of a runner that a restart would not help, such as one that was revoked. */
export const REFUSED = 2;

export function manage(
  [program, ...args]: [string, ...string[]],
  code: ReasonCode = 'install.failed',
  subject = [program, ...args].join(' '),
): void {
  const { status, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  if (status !== 0) fail(code, subject, stderr ?? '');
}
