import { amp } from './adapters/amp.ts';
import { antigravity } from './adapters/antigravity.ts';
import { copilot } from './adapters/copilot.ts';
import { gemini } from './adapters/gemini.ts';
import { grok } from './adapters/grok.ts';
import { qwen } from './adapters/qwen.ts';
import { claude } from './claude/claude.ts';
import { presets } from './claude/presets.ts';
import type { Cli } from './cli.ts';
import { codex } from './codex/codex.ts';
import { opencode } from './opencode/opencode.ts';

/** Every CLI that Sluice can drive, by its `kind`. Installed ones are offered in this order. */
export const clis = {
  claude,
  codex,
  gemini,
  opencode,
  qwen,
  copilot,
  amp,
  grok,
  antigravity,
  ...presets,
} satisfies Record<string, Cli>;

export type CliKind = keyof typeof clis;
export const cliKinds = Object.keys(clis) as CliKind[];
