import type { Relay } from '../network/gateway.ts';

/** Ends what the sandbox printed about its own start, if all went well. */
export const STARTED = 'sandbox started';

/** The descriptor that becomes the command's stderr. Until then, stderr carries the sandbox's own errors. */
export const COMMAND_STDERR_FD = 3;

/**
 * The shell stays as process 1. It reaps orphans, and when it exits the kernel kills all that is left
 * before bubblewrap hears of it.
 *
 * socat says "listening on" after listen(2), so no connection that the command makes can come too early.
 * Its later notices go to a closed pipe, hence the ignored SIGPIPE.
 */
const SCRIPT = `
socat=$1; shift
while [ "$1" != -- ]; do
  (trap '' PIPE; "$socat" -d -d -b 65536 "$1" "$2" 2>&1 >/dev/null ${COMMAND_STDERR_FD}>&- &) | (
    while read -r line; do case $line in *' listening on '*) exit 0;; esac; echo "$line" >&2; done
    exit 1
  ) || exit
  shift 2
done
shift
echo '${STARTED}' >&2 || exit
exec 2>&${COMMAND_STDERR_FD} ${COMMAND_STDERR_FD}>&-
(exec "$@")
exit $?`;

/** Runs `command` once each relay is listening. The sockets are named by their paths inside the sandbox. */
export function entryCommand(command: string[], socat: string, relays: Relay[]): string[] {
  const addresses = relays.flatMap(({ port, socket }) => [
    `TCP4-LISTEN:${port},bind=127.0.0.1,fork,nodelay,backlog=512`,
    `UNIX-CONNECT:${socket}`,
  ]);
  return ['/bin/sh', '-c', SCRIPT, 'sandbox', socat, ...addresses, '--', ...command];
}
