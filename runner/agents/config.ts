import { isAbsolute } from 'node:path';
import * as z from 'zod';

const AbsolutePath = z.string().refine(isAbsolute, 'expected an absolute path');
const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, "expected a variable's name, never its value");
const BaseUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });
/** YAML reads `1` and `true` as a number and a boolean, but a program takes only text. */
const Word = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const shared = {
  baseUrl: BaseUrl.optional(),
  apiKeyEnv: VariableName.optional(),
  env: z.record(VariableName, Word).optional(),
  read: z.array(AbsolutePath).optional(),
};

const CommandConfig = z
  .strictObject({ kind: z.literal('command'), command: z.array(Word).min(1), ...shared })
  .refine((config) => config.baseUrl || !config.apiKeyEnv, {
    path: ['apiKeyEnv'],
    error: 'needs a baseUrl to send the key to',
  });
export type CommandConfig = z.infer<typeof CommandConfig>;

export const AgentConfig = z.discriminatedUnion('kind', [CommandConfig]);
export type AgentConfig = z.infer<typeof AgentConfig>;
