import type { MacOSSandboxParams } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';

/** Turns a policy into a shell command that runs its `command` confined. The library has one for each system. */
export type Wrap = (policy: MacOSSandboxParams) => string | Promise<string>;

/** All that one command may reach. */
export interface Reach {
  readable: string[];
  /** Folders within `readable` that stay closed. */
  hidden: string[];
  /** It may also read these, and use unix sockets in them. */
  writable: string[];
  /** On the machine's loopback. */
  ports: number[];
  openLoopback: boolean;
}

/** Not the terminals, where a command could read what the user types. */
const DEVICES = ['null', 'zero', 'random', 'urandom', 'fd', 'stdin', 'stdout', 'stderr', 'dtracehelper'].map(
  (name) => `/dev/${name}`,
);

/** Paths go into the `literal` lists, since the others take a `[` or `*` in a folder's name for a pattern. */
export function policyFor(command: string, reach: Reach): MacOSSandboxParams {
  const writable = [...reach.writable, ...DEVICES];
  return {
    command,
    binShell: '/bin/sh',
    readConfig: {
      // The library leaves open whatever is not denied.
      denyOnly: ['/'],
      literalDenyOnly: reach.hidden,
      literalAllowWithinDeny: [...reach.readable, ...writable],
    },
    writeConfig: { allowOnly: [], literalAllowOnly: writable, denyWithinAllow: [] },
    needsNetworkRestriction: true,
    allowLocalPorts: reach.ports,
    allowLocalBinding: reach.openLoopback,
    allowUnixSockets: reach.writable,
    // The library would otherwise copy the runner's own value in.
    unsetEnvVars: ['JAVA_TOOL_OPTIONS'],
  };
}
