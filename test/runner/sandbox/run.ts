import { text } from 'node:stream/consumers';
import { bubblewrap } from '../../../runner/sandbox/bubblewrap.ts';
import { real } from '../../../runner/sandbox/paths.ts';
import { which } from '../../../runner/sandbox/which.ts';

const programs = ['bwrap', 'socat'].map((name) => real(which(name)));

/** Each sandbox is new, so that it sees the PATH and HOME that the test has set. */
export function start(command, confinement = {}) {
  const defaults = { readOnly: [], env: {}, signal: new AbortController().signal };
  return bubblewrap(...programs).start(command, { ...defaults, ...confinement });
}

export async function finish(child) {
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { stdout, stderr, code };
}

export function sh(script, confinement) {
  return finish(start(['sh', '-c', script], confinement));
}

/** Those of `paths` that exist inside a sandbox. */
export async function visible(paths, confinement) {
  const script = 'for path; do if [ -e "$path" ]; then echo "$path"; fi; done';
  const { stdout } = await finish(start(['sh', '-c', script, 'sh', ...paths], confinement));
  return stdout.split('\n').filter(Boolean);
}
