import * as z from 'zod';
import { cliKinds } from './clis.ts';
import { CliSettings, CommandSettings } from './settings.ts';

const CommandConfig = CommandSettings.extend({ kind: z.literal('command') }).refine(
  (config) => config.baseUrl || !config.apiKeyEnv,
  { path: ['apiKeyEnv'], error: 'needs a baseUrl to send the key to' },
);
export type CommandConfig = z.infer<typeof CommandConfig>;

const CliConfig = CliSettings.extend({ kind: z.enum(cliKinds) });

/** One entry under `agents:` in `runner.yaml`. */
export const AgentConfig = z.discriminatedUnion('kind', [CommandConfig, CliConfig], {
  error: (issue) =>
    issue.code === 'invalid_union'
      ? `this version of Sluice drives ${cliKinds.join(', ')} and, as kind "command", any other program`
      : undefined,
});
export type AgentConfig = z.infer<typeof AgentConfig>;
