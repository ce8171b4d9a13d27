import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail, failureOf } from '../../core/protocol/reasons.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { bubblewrap } from './bubblewrap.ts';
import { real } from './paths.ts';
import { INSIDE, type Sandbox } from './sandbox.ts';
import { installCommand, type SystemProgram } from './system-packages.ts';
import { which } from './which.ts';

const PROBE_TIMEOUT_MS = 10_000;
const APPARMOR_RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

let proven: Promise<Sandbox> | undefined;

/** A sandbox that has run a command on this machine. A failure is not remembered, so mending it needs no restart. */
export async function chooseSandbox(choice: RunnerConfig['sandbox']): Promise<Sandbox> {
  if (process.platform === 'win32') unavailable('Run Sluice inside WSL2, which `wsl --install` sets up.');
  if (process.platform !== 'linux') {
    unavailable(
      'Run Sluice on Linux or in a Linux virtual machine: Seatbelt and Docker are not available yet.',
    );
  }
  if (choice === 'seatbelt' || choice === 'docker') {
    unavailable(`Set \`sandbox: auto\` in runner.yaml, because ${choice} is not available yet.`);
  }
  proven ??= proveBubblewrap().catch((error) => {
    proven = undefined;
    throw error;
  });
  return proven;
}

async function proveBubblewrap(): Promise<Sandbox> {
  const [bwrap, socat] = [which('bwrap'), which('socat')];
  if (!bwrap || !socat) {
    unavailable(
      installStep([...(bwrap ? [] : ['bubblewrap' as const]), ...(socat ? [] : ['socat' as const])]),
    );
  }
  const sandbox = bubblewrap(real(bwrap), real(socat));
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const code = await sandbox
    .start(['/bin/sh', '-c', ':'], { readOnly: [], env: {}, signal })
    .exited.catch((error) => unavailable(namespaceStep(bwrap), failureOf(error).detail));
  if (code !== 0) unavailable(namespaceStep(bwrap), `The probe exited with ${code}.`);
  return { ...sandbox, hasOverlays: await overlaysWork(sandbox) };
}

/** They need bubblewrap 0.11, and a kernel that lets an ordinary user mount them. */
async function overlaysWork(sandbox: Pick<Sandbox, 'start'>): Promise<boolean> {
  const source = mkdtempSync(join(tmpdir(), 'sluice-'));
  writeFileSync(join(source, 'file'), '');
  const overlays = [{ source, target: INSIDE.worktree }];
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const code = await sandbox
    .start(['/bin/sh', '-c', 'test -f file && echo >>file'], { readOnly: [], overlays, env: {}, signal })
    .exited.catch(() => null);
  rmSync(source, { recursive: true });
  return code === 0;
}

function installStep(missing: SystemProgram[]): string {
  const commands = installCommand(missing);
  const names = missing.join(' and ');
  if (!commands) return `Install ${names} with this system's package manager.`;
  const asRoot = (argv: string[]) =>
    process.getuid?.() === 0 || argv[0] === 'brew' ? argv : ['sudo', ...argv];
  return `Install ${names} with \`${commands.map((argv) => asRoot(argv).join(' ')).join(' && ')}\`.`;
}

function namespaceStep(bwrap: string): string {
  if (existsSync(APPARMOR_RESTRICTION) && readFileSync(APPARMOR_RESTRICTION, 'utf8').trim() === '1') {
    const profile = `abi <abi/4.0>, profile bwrap ${real(bwrap)} flags=(unconfined) { userns, }`;
    const command = `echo '${profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`;
    return `Have AppArmor allow bubblewrap its user namespaces, with \`${command}\`.`;
  }
  return 'Allow user namespaces: set the sysctl user.max_user_namespaces above 0, or in a container, permit them in its seccomp and AppArmor profiles.';
}

function unavailable(next: string, detail?: string): never {
  return fail('sandbox.unavailable', next, detail);
}
