import { isAbsolute } from 'node:path';
import * as z from 'zod';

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
});
export type CliSettings = z.infer<typeof CliSettings>;

export const CommandSettings = Settings.extend({
  command: z.array(Word, 'expected a list, such as [sh, -c, "my-agent --headless"]').min(1),
});
