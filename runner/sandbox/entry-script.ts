import { PassThrough, type Readable } from 'node:stream';
import { fail } from '../../core/protocol/reasons.ts';
import type { Relay } from '../network/gateway.ts';

/** Ends what the sandbox prints on stderr about its own start, if all goes well. The rest is the command's. */
const STARTED = 'sandbox started';

export const KILLED = 137;

/**
 * The shell stays as process 1. It reaps orphans, and when it exits the kernel kills all that is left
 * before the back end hears of it.
 *
 * socat says "listening on" after listen(2), so no connection that the command makes can come too early.
 * Its later notices go to a closed pipe, hence the ignored SIGPIPE.
 *
 * The limit on processes is -u in bash and -p in dash. Both fail where a lower one is already in force.
 */
const SCRIPT = `
socat=$1 processes=$2; shift 2
while [ "$1" != -- ]; do
  (trap '' PIPE; "$socat" -d -d -b 65536 "$1" "$2" 2>&1 >/dev/null &) | (
    while read -r line; do case $line in *' listening on '*) exit 0;; esac; echo "$line" >&2; done
    exit 1
  ) || exit
  shift 2
done
shift
[ -z "$processes" ] || ulimit -u "$processes" || ulimit -p "$processes"
echo '${STARTED}' >&2 || exit
(exec "$@")
exit $?`;

interface Entry {
  command: string[];
  socat: string;
  relays: Relay[];
  /** The most that its user may have. */
  processes?: number;
}

/** Runs `command` once each relay is listening. */
export function entryCommand(entry: Entry): string[] {
  return ['/bin/sh', '-c', SCRIPT, 'sandbox', ...wordsOf(entry)];
}

/** The same for a sandbox that is started before its command is known, and learns it from `entryVariables`. */
export const BLANK_ENTRY_COMMAND = ['/bin/sh', '-c', `eval "$SLUICE_WORDS"${SCRIPT}`, 'sandbox'];

/** Only the names of the variables are shell text, never their values. */
export function entryVariables(entry: Entry): Record<string, string> {
  const words = Object.fromEntries(wordsOf(entry).map((word, index) => [`SLUICE_WORD_${index}`, word]));
  const names = Object.keys(words);
  const values = names.map((name) => `"$${name}"`);
  return { ...words, SLUICE_WORDS: `set -- ${values.join(' ')}; unset SLUICE_WORDS ${names.join(' ')}` };
}

function wordsOf({ command, socat, relays, processes }: Entry): string[] {
  const addresses = relays.flatMap(({ port, socket }) => [
    `TCP4-LISTEN:${port},bind=127.0.0.1,fork,nodelay,backlog=512`,
    `UNIX-CONNECT:${socket}`,
  ]);
  return [socat, String(processes ?? ''), ...addresses, '--', ...command];
}

export interface Startup {
  /** Null once the command is about to run. If it never does, what the sandbox said instead. */
  complaint: Promise<string | null>;
  /** The command's own stderr. */
  stderr: Readable;
  /** Ends `stderr` after the sandbox's own has ended, with Sluice's last words if there are any. */
  end(lastWords?: string): void;
}

/** Parts the entry script's stderr into the sandbox's and the command's. */
export function followStartup(source: Readable): Startup {
  const stderr = new PassThrough();
  const ended = new Promise((resolve) => source.once('close', resolve));
  const complaint = new Promise<string | null>((resolve) => {
    const marker = `${STARTED}\n`;
    let log = Buffer.alloc(0);
    source.on('data', function collect(chunk: Buffer) {
      log = Buffer.concat([log, chunk]);
      const at = log.indexOf(marker);
      if (at < 0) return;
      stderr.write(log.subarray(at + marker.length));
      source.off('data', collect).pipe(stderr, { end: false });
      resolve(null);
    });
    void ended.then(() => resolve(String(log)));
  });
  return { complaint, stderr, end: (lastWords) => void ended.then(() => stderr.end(lastWords)) };
}

export function didNotStart(detail: string): never {
  return fail('sandbox.unavailable', 'Run `sluice doctor` to see what it needs.', detail);
}
