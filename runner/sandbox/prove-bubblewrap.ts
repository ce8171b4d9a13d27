import { existsSync, readFileSync } from 'node:fs';
import { fail } from '../../core/protocol/reasons.ts';
import { bubblewrap } from './bubblewrap.ts';
import { overlaysWork, probe } from './probe.ts';
import { requirePrograms } from './require-programs.ts';
import type { BackEnd } from './sandbox.ts';

const APPARMOR_RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

export async function proveBubblewrap(): Promise<BackEnd> {
  const { bubblewrap: bwrap, socat } = requirePrograms('bubblewrap', 'socat');
  const start = bubblewrap(bwrap, socat);
  const [complaint, hasOverlays] = await Promise.all([probe(start), overlaysWork(start)]);
  if (complaint !== null) fail('sandbox.unavailable', namespaceStep(bwrap), complaint);
  // The kernel exempts the host's root from the limit on a user's processes.
  const processes = process.getuid?.() === 0 ? 'sampling' : 'kernel';
  return {
    name: 'bwrap',
    hasOverlays,
    hasFixedPaths: true,
    enforcement: { memoryGb: 'sampling', processes },
    start,
  };
}

function namespaceStep(bwrap: string): string {
  if (existsSync(APPARMOR_RESTRICTION) && readFileSync(APPARMOR_RESTRICTION, 'utf8').trim() === '1') {
    const profile = `abi <abi/4.0>, profile bwrap ${bwrap} flags=(unconfined) { userns, }`;
    const command = `echo '${profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`;
    return `Have AppArmor allow bubblewrap its user namespaces, with \`${command}\`.`;
  }
  return 'Allow user namespaces: set the sysctl user.max_user_namespaces above 0, or in a container, permit them in its seccomp and AppArmor profiles.';
}
