import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { fail } from '../../../core/protocol/reasons.ts';
import { readJson } from '../../support/files.ts';
import { type Account, bearer, metered, requiredVariable, variable } from '../accounts/account.ts';
import type { CliSettings } from '../settings.ts';

interface Provider {
  api: string;
  key: string;
  header?: string;
}

/** The providers that opencode knows by the first part of a model's name. Any other needs a `baseUrl`. */
const PROVIDERS: Record<string, Provider> = {
  anthropic: { api: 'https://api.anthropic.com/v1', key: 'ANTHROPIC_API_KEY', header: 'x-api-key' },
  openai: { api: 'https://api.openai.com/v1', key: 'OPENAI_API_KEY' },
  google: {
    api: 'https://generativelanguage.googleapis.com/v1beta',
    key: 'GEMINI_API_KEY',
    header: 'x-goog-api-key',
  },
  openrouter: { api: 'https://openrouter.ai/api/v1', key: 'OPENROUTER_API_KEY' },
  opencode: { api: 'https://opencode.ai/zen/v1', key: 'OPENCODE_API_KEY' },
};

const SavedKey = z.object({ type: z.literal('api'), key: z.string().min(1) });

export function splitModel(model: string): { provider: string | undefined; id: string } {
  const [name = '', ...rest] = model.split('/');
  const isKnown = Object.hasOwn(PROVIDERS, name) && rest.length > 0;
  return isKnown ? { provider: name, id: rest.join('/') } : { provider: undefined, id: model };
}

export async function opencodeAccount({ model, baseUrl, apiKeyEnv }: CliSettings): Promise<Account> {
  const name = splitModel(model ?? fail('agent.no_model', 'opencode')).provider ?? '';
  const provider = PROVIDERS[name];
  const upstream = baseUrl ?? provider?.api ?? fail('agent.not_signed_in', `${model} needs a baseUrl`);
  const key = apiKeyEnv
    ? requiredVariable(apiKeyEnv)
    : provider && (savedKey(name) ?? requiredVariable(provider.key));
  if (!key) return metered(upstream, {});
  return metered(upstream, provider?.header ? { [provider.header]: key } : bearer(key));
}

/** What `opencode auth login` saved. */
function savedKey(provider: string): string | undefined {
  const data = variable('XDG_DATA_HOME') ?? join(homedir(), '.local/share');
  return SavedKey.safeParse(readJson<Record<string, unknown>>(join(data, 'opencode/auth.json'))?.[provider])
    .data?.key;
}
