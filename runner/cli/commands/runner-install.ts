import { existsSync, rmSync } from 'node:fs';
import { fail } from '../../../core/protocol/reasons.ts';
import { readPairing } from '../../daemon/pairing.ts';
import { inHome } from '../../home.ts';
import { inPackage } from '../../package-root.ts';
import { launchd } from '../../service/install/launchd.ts';
import type { Launch, ServiceManager } from '../../service/install/manager.ts';
import { systemd } from '../../service/install/systemd.ts';
import { runnerEnvFile } from '../../service/runner-env.ts';
import { serviceNode } from '../../service/service.ts';
import { writeWhole } from '../../support/files.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson } from '../terminal.ts';

/** These say where programs, logins and settings are. None can hold a secret. */
const RECORDED = [
  'PATH',
  'XDG_CONFIG_HOME',
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'RUSTUP_HOME',
  'NODE_EXTRA_CA_CERTS',
];

export function installRunner({ remove, ...output }: Output & { remove?: boolean }): void {
  const manager = process.platform === 'darwin' ? launchd() : systemd();
  (remove ? uninstall : install)(manager, output);
}

function install(manager: ServiceManager, { json }: Output): void {
  if (!readPairing()) fail('runner.unpaired');
  manager.probe();
  // Here and not in the background, so that the person sees a first download's progress.
  serviceNode();
  writeWhole(manager.file, manager.define(runnerLaunch()));
  manager.start();

  if (json) return printJson({ installed: manager.file });
  print(
    `The runner is now a service, defined in ${oneLine(manager.file)}`,
    "It has today's PATH and your agents' logins, but no API key from this shell.",
    `Put keys in ${oneLine(runnerEnvFile())} as NAME=value. After a change to either, run this command again.`,
    ...manager.advice,
  );
}

function uninstall(manager: ServiceManager, { json }: Output): void {
  const isInstalled = existsSync(manager.file);
  if (isInstalled) {
    manager.stop();
    rmSync(manager.file);
  }
  if (json) printJson({ removed: isInstalled ? manager.file : null });
  else print(isInstalled ? 'The service is removed. The machine stays paired.' : 'No service is installed.');
}

function runnerLaunch(): Launch {
  const recorded = RECORDED.filter((name) => process.env[name]).map((name) => [name, process.env[name]]);
  return {
    command: [process.execPath, inPackage('bin', 'sluice.cjs'), 'runner', 'start'],
    environment: { SLUICE_HOME: inHome(), ...Object.fromEntries(recorded) },
  };
}
