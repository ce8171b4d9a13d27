import { claude } from './claude/claude.ts';
import type { Cli } from './cli.ts';
import { codex } from './codex/codex.ts';

/** Every CLI that Sluice can drive, by its `kind`. Installed ones are offered in this order. */
export const clis = { claude, codex } satisfies Record<string, Cli>;

export type CliKind = keyof typeof clis;
export const cliKinds = Object.keys(clis) as CliKind[];
