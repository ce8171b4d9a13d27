import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { Budget } from '../../core/protocol/terms.ts';
import { AgentConfig } from '../agents/config.ts';
import { inHome } from '../home.ts';
import { Rate } from '../metering/prices.ts';
import { allowedHost } from '../network/allow-list.ts';
import { Limits, mostOfTheMemory } from '../sandbox/limits.ts';
import { parseYamlFile } from './yaml-file.ts';

const Globs = z
  .array(
    z
      .string()
      .regex(/[^/]/, 'expected a path or a glob')
      // These would match nothing, and so leave a secret in sight.
      .regex(
        /^(?![~!]|.*\\[\w.]|(.*\/)?\.\.(\/|$))/,
        'expected a path inside the repository, with forward slashes',
      ),
  )
  .default([]);

const FullPath = z.string().regex(/^~?\//, 'expected a full path');

const Target = z
  .string()
  .refine(
    (path) => path.split('/').every((name) => !['', '.', '..', '.git'].includes(name.toLowerCase())),
    'expected a path inside the repository, or one that starts with ~/',
  );

const Passed = z.strictObject({
  env: z.array(z.string().regex(/^[a-z_]\w*$/i, "expected a variable's name")).default([]),
  files: z.record(Target, FullPath).default({}),
});

const RunnerConfig = z.strictObject({
  sandbox: z.enum(['auto', 'bwrap', 'seatbelt', 'docker']).default('auto'),
  limits: Limits.prefault({}),
  /** Passes the machine's NVIDIA devices to every sandbox. */
  gpu: z.boolean().default(false),
  network: z
    .strictObject({
      allow: z.array(z.string().refine(allowedHost, 'expected a host, host:port or *.suffix')).default([]),
      /** Under Seatbelt, lets commands use every port of this machine's loopback, since they have none of their own. */
      openLoopback: z.boolean().default(false),
    })
    .prefault({}),
  secrets: z.strictObject({ hide: Globs, show: Globs }).prefault({}),
  /** By folder or address. */
  repositories: z.record(z.string(), Passed).default({}),
  /** Where the page makes new repositories. */
  projects: FullPath.default('~/sluice-projects'),
  starters: z.record(z.string(), z.string().min(1)).default({}),
  labels: z.array(z.string().min(1)).default([]),
  /** How many agents run at once. */
  capacity: z.number().int().min(1).default(5),
  /** The memory that is shared out among the steps that run at once. */
  memoryGb: z.number().positive().default(mostOfTheMemory),
  idleMinutes: z.number().positive().max(180).default(30),
  /** The agents that stand in, in this order, for one that is at its usage limit. */
  fallback: z.array(z.string()).default([]),
  rules: z.string().max(20_000).default(''),
  terse: z.boolean().default(false),
  /** The agent that writes each step's summary. */
  summaries: z.string().optional(),
  /** The agent that suggests answers in place of a task's own, or false for none. */
  suggestions: z
    .union([z.string().min(1), z.literal(false)], "expected an agent's name, or false")
    .optional(),
  budget: z.strictObject({ day: Budget.default({}), month: Budget.default({}) }).prefault({}),
  /** By a model's exact id. */
  prices: z.record(z.string(), Rate).default({}),
  currency: z
    .string()
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, 'expected a code such as EUR')
    .default('USD'),
  agents: z.record(z.string(), AgentConfig).default({}),
});
export type RunnerConfig = z.infer<typeof RunnerConfig>;

let last: { bytes: Buffer; config: RunnerConfig } | undefined;

/** Read for each job, so that an edit applies without a restart. */
export function readRunnerConfig(): RunnerConfig {
  const path = inHome('runner.yaml');
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  if (!last?.bytes.equals(bytes)) last = { bytes, config: parseRunnerConfig(bytes) };
  return last.config;
}

export function parseRunnerConfig(bytes: Uint8Array): RunnerConfig {
  return parseYamlFile(inHome('runner.yaml'), bytes, RunnerConfig);
}
