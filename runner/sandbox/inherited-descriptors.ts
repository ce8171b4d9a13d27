import { openSync, readdirSync, readFileSync } from 'node:fs';

const O_CLOEXEC = 0o2000000;

let covers: Map<number, number> | undefined;

/**
 * `stdio` for a child that gets `pipes` pipes and nothing else. A descriptor that the runner's parent left open
 * passes through Node and bubblewrap alike. Node cannot close one for a child, so /dev/null takes its place.
 */
export function onlyPipes(pipes: number): ('pipe' | 'ignore' | number)[] {
  // On macOS, Node itself closes all the others.
  covers ??= process.platform === 'darwin' ? new Map() : coverInherited();
  const length = Math.max(pipes - 1, ...covers.keys()) + 1;
  return Array.from({ length }, (_, fd) => (fd < pipes ? 'pipe' : (covers?.get(fd) ?? 'ignore')));
}

function coverInherited(): Map<number, number> {
  const nothing = openSync('/dev/null', 'r');
  const inherited = readdirSync('/proc/self/fdinfo').filter(survivesExec);
  return new Map(inherited.map((fd) => [Number(fd), nothing]));
}

function survivesExec(fd: string): boolean {
  try {
    const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, 'utf8'))?.[1] ?? '0';
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch {
    // It was closed since the listing, as the listing's own is.
    return false;
  }
}
