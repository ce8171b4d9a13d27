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
    return wrapCommandWithSandboxMacOS(policy);
  } finally {
    process.chdir(folder);
  }
}
