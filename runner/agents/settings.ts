import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { Effort } from '../../core/protocol/choice.ts';

const AbsolutePath = z.string().refine(isAbsolute, 'expected an absolute path');
const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, "expected a variable's name, never its value");
/** YAML reads `1` and `true` as a number and a boolean, but a program takes only text. */
const Word = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);

const Settings = z.strictObject({
  baseUrl: z.url({ protocol: /^https?$/, error: 'expected an http or https address' }).optional(),
  apiKeyEnv: VariableName.optional(),
  env: z.record(VariableName, Word).optional(),
  read: z.array(AbsolutePath).optional(),
});
export type Settings = z.infer<typeof Settings>;

export const CliSettings = Settings.extend({
  path: AbsolutePath.optional(),
  model: z.string().min(1).optional(),
  effort: Effort.optional(),
  version: z
    .string('expected a version in quotes, such as "2.1"')
    .regex(/^\d[\w.-]*$/, 'expected a version, such as "2.1"')
    .optional(),
  /** The CLI's own folder, which holds one account's login. */
  folder: AbsolutePath.optional(),
  personal: z.boolean().optional(),
  subagents: z.boolean().optional(),
  plugins: z.boolean().optional(),
});
export type CliSettings = z.infer<typeof CliSettings>;

export const CommandSettings = Settings.extend({
  command: z.array(Word, 'expected a list, such as [sh, -c, "my-agent --headless"]').min(1),
  /** It can look at an image, given its path. */
  vision: z.boolean().optional(),
});

export const AcpSettings = CommandSettings.extend({
  model: CliSettings.shape.model,
  version: CliSettings.shape.version,
  /** The folder in its home where it saves conversations. */
  sessions: z
    .string()
    .regex(/^\.?\w[\w.-]*(\/\.?\w[\w.-]*)*$/, 'expected a folder in its home, such as .my-agent')
    .optional(),
});
export type AcpSettings = z.infer<typeof AcpSettings>;
