import { existsSync } from 'node:fs';
import { fail, failureOf } from '../../core/protocol/reasons.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { engineSocket } from './docker/engine-socket.ts';
import { findGpu } from './gpu.ts';
import { proveBubblewrap } from './prove-bubblewrap.ts';
import type { BackEnd, Sandbox } from './sandbox.ts';

type Choice = RunnerConfig['sandbox'];

const PROOFS: Record<Choice, () => Promise<BackEnd>> = {
  bwrap: proveBubblewrap,
  docker: async () => (await import('./docker/prove-docker.ts')).proveDocker(),
  seatbelt: async () => (await import('./seatbelt/prove-seatbelt.ts')).proveSeatbelt(),
  auto: () => proven('bwrap').catch(dockerInstead),
};

const remembered = new Map<Choice, Promise<BackEnd>>();

/** A sandbox that has run a command on this machine, and that holds every command to the owner's limits. */
export async function chooseSandbox(
  config: Pick<RunnerConfig, 'sandbox' | 'limits' | 'gpu' | 'network'>,
): Promise<Sandbox> {
  const backEnd = await proven(choiceHere(config.sandbox));
  const { limits, gpu, network } = config;
  return {
    ...backEnd,
    start: (command, confinement) =>
      backEnd.start(command, confinement, limits, {
        gpu: gpu ? findGpu() : undefined,
        openLoopback: network.openLoopback,
      }),
  };
}

/** Docker is for Linux alone, because its containers run the host's own programs. */
function choiceHere(choice: Choice): Choice {
  const mend = 'Set `sandbox: auto` in runner.yaml:';
  switch (process.platform) {
    case 'linux':
      return choice === 'seatbelt' ? unavailable(`${mend} Linux has no Seatbelt.`) : choice;
    case 'darwin':
      return ['auto', 'seatbelt'].includes(choice)
        ? 'seatbelt'
        : unavailable(`${mend} macOS has only Seatbelt.`);
    case 'win32':
      return unavailable('Run Sluice inside WSL2, which `wsl --install` sets up.');
    default:
      return unavailable('Run Sluice in a Linux virtual machine: it has no sandbox for this system.');
  }
}

/** A failure is not remembered, so mending it needs no restart. */
function proven(choice: Choice): Promise<BackEnd> {
  const proof = remembered.get(choice) ?? PROOFS[choice]();
  remembered.set(choice, proof);
  proof.catch(() => remembered.delete(choice));
  return proof;
}

/** If Docker fails too, the advice is still about bubblewrap, which is the better one to have. */
async function dockerInstead(bubblewrapError: unknown): Promise<BackEnd> {
  const socket = engineSocket();
  if (!socket || !existsSync(socket)) throw bubblewrapError;
  return proven('docker').catch((dockerError) => {
    const [first, second] = [failureOf(bubblewrapError), failureOf(dockerError)];
    const details = [first.detail, `Docker did not work either. ${second.next}`, second.detail];
    return unavailable(first.next, details.filter(Boolean).join('\n'));
  });
}

function unavailable(next: string, detail?: string): never {
  return fail('sandbox.unavailable', next, detail);
}
