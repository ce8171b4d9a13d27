import { wrapCommandWithSandboxLinux } from '@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js';

/** Seatbelt cannot run here, so the same policy goes to the library's Linux back end. */
export function wrapForLinux(policy) {
  return wrapCommandWithSandboxLinux({
    ...policy,
    // Linux cannot open one port alone, so a command with ports shares the loopback, as it does on macOS.
    needsNetworkRestriction: policy.needsNetworkRestriction && policy.allowLocalPorts.length === 0,
    // Nor can it filter sockets by their path.
    allowAllUnixSockets: true,
    // Its search of this process's folder is not under test, and with no ripgrep it leaves a timer running.
    ripgrepConfig: { command: 'true' },
  });
}
