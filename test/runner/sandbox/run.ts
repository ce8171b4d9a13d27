import { text } from 'node:stream/consumers';
import { bubblewrap } from '../../../runner/sandbox/bubblewrap.ts';
import { chooseSandbox } from '../../../runner/sandbox/choose.ts';
import { Limits } from '../../../runner/sandbox/limits.ts';
import { requirePrograms } from '../../../runner/sandbox/require-programs.ts';
import { seatbelt } from '../../../runner/sandbox/seatbelt/seatbelt.ts';
import { wrapForLinux } from './library-on-linux.ts';

export async function finish(child) {
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { stdout, stderr, code };
}

/** Short ways to run a command in a back end. */
export function commandsOf(startIn) {
  function start(command, confinement = {}, limits = {}, openings = {}) {
    const defaults = { readOnly: [], env: {}, signal: new AbortController().signal };
    return startIn(command, { ...defaults, ...confinement }, Limits.parse(limits), openings);
  }

  const sh = (script, ...settings) => finish(start(['sh', '-c', script], ...settings));

  /** Those of `paths` that exist inside a sandbox. */
  async function visible(paths, confinement) {
    const script = 'for path; do if [ -e "$path" ]; then echo "$path"; fi; done';
    const { stdout } = await finish(start(['sh', '-c', script, 'sh', ...paths], confinement));
    return stdout.split('\n').filter(Boolean);
  }

  return { start, sh, visible };
}

/** The sandbox that a runner with these settings gets. */
export async function chosen(sandbox, limits = {}) {
  if (sandbox === 'seatbelt') return commandsOf(seatbelt(wrapForLinux));
  return commandsOf((await chooseSandbox({ sandbox, limits: Limits.parse(limits), network: {} })).start);
}

const programs = requirePrograms('bubblewrap', 'socat');

/** Each sandbox is new, so that it sees the PATH and HOME that the test has set. */
export const { start, sh, visible } = commandsOf((...launch) =>
  bubblewrap(programs.bubblewrap, programs.socat)(...launch),
);
