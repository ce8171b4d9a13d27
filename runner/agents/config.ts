import * as z from 'zod';
import { cliKinds } from './clis.ts';
import { AcpSettings, CliSettings, CommandSettings, type Settings } from './settings.ts';

const hasPlaceForKey = (config: Settings) => config.baseUrl || !config.apiKeyEnv;
const NO_PLACE = { path: ['apiKeyEnv'], error: 'needs a baseUrl to send the key to' };

const AcpConfig = AcpSettings.extend({ kind: z.literal('acp') }).refine(hasPlaceForKey, NO_PLACE);
const CommandConfig = CommandSettings.extend({
  kind: z.literal('command'),
  /** The owner's word that the program gives its model no tools. Sluice cannot tell. */
  toolless: z.boolean().optional(),
}).refine(hasPlaceForKey, NO_PLACE);
export type CommandConfig = z.infer<typeof CommandConfig>;

const CliConfig = CliSettings.extend({ kind: z.enum(cliKinds) });

/** One entry under `agents:` in `runner.yaml`. */
export const AgentConfig = z.discriminatedUnion('kind', [CommandConfig, AcpConfig, CliConfig], {
  error: (issue) =>
    issue.code === 'invalid_union'
      ? `this version of Sluice drives ${cliKinds.join(', ')}, acp and, as kind "command", any other program`
      : undefined,
});
export type AgentConfig = z.infer<typeof AgentConfig>;
