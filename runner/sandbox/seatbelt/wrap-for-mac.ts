// The library's front door keeps one list of hosts and paths for the whole process, and each job needs its own.
import {
  type MacOSSandboxParams,
  wrapCommandWithSandboxMacOS,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';

/**
 * The library closes names such as `.vscode` and `.gitmodules` at any depth below this process's folder. The runner's
 * holds the worktrees, where packages unpack such names, so it steps out for as long as the profile is written.
 */
export function wrapForMac(policy: MacOSSandboxParams): string {
  const folder = process.cwd();
  process.chdir('/usr/bin');
  try {
    return wrapCommandWithSandboxMacOS(withAnchors(policy));
  } finally {
    process.chdir(folder);
  }
}

/**
 * Leave to write in a folder is also leave to swap it for a link, which the runner would then follow. The library
 * holds in place every folder above a closed name, so each gets one. No such file is made.
 */
function withAnchors({ writeConfig, ...policy }: MacOSSandboxParams): MacOSSandboxParams {
  const literalDenyWithinAllow = writeConfig?.literalAllowOnly
    ?.filter((path) => !path.startsWith('/dev/'))
    .map((folder) => `${folder}/.sluice-anchor`);
  return { ...policy, writeConfig: writeConfig && { ...writeConfig, literalDenyWithinAllow } };
}
