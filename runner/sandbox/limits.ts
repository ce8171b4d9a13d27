import { totalmem } from 'node:os';
import * as z from 'zod';

const GB = 2 ** 30;

/** What one command may use, with all that it starts. */
export const Limits = z.strictObject({
  memoryGb: z.number().min(0.1).default(mostOfTheMemory),
  /** Threads count too, as they do for the kernel. */
  processes: z.number().int().min(16).default(8192),
});
export type Limits = z.infer<typeof Limits>;

/** Leaves a quarter to the machine's owner. Compilers and JVMs size themselves by the machine, so no fixed figure fits. */
export function mostOfTheMemory(): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.ceil((bytes / GB) * 7.5) / 10;
}

/** The kernel refuses the excess. Sampling finds it a moment later, and then kills the command. */
export type Enforcement = Record<keyof Limits, 'kernel' | 'sampling' | 'none'>;

export function memoryBytes({ memoryGb }: Limits): number {
  return Math.round(memoryGb * GB);
}

/** The last line on the stderr of a command that was killed for passing a limit. */
export function overLimit(limits: Limits, name: keyof Limits): string {
  return `Killed for passing limits.${name} (${limits[name]}) in runner.yaml.\n`;
}

export function describeLimits(limits: Limits, enforcement: Enforcement): string {
  const describe = (name: string, amount: string, how: Enforcement[keyof Limits]) =>
    ({
      kernel: `${name} (${amount}) by the kernel`,
      sampling: `${name} (${amount}) by sampling`,
      none: `${name} not enforced on this machine`,
    })[how];
  return [
    describe('memory', `${limits.memoryGb} GB`, enforcement.memoryGb),
    describe('processes', String(limits.processes), enforcement.processes),
    'time and output by the runner',
  ].join('; ');
}
