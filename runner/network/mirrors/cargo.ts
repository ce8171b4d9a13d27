import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import * as z from 'zod';
import { readSettings, registriesAt, type ToolRegistries, withoutCredentials } from './mirror.ts';

const CRATES_IO = ['https://index.crates.io/', 'https://static.crates.io/'];

const text = z.string().optional();
const Settings = z.object({
  source: z.record(z.string(), z.object({ registry: text, 'replace-with': text })).default({}),
  registries: z.record(z.string(), z.object({ index: text, token: text })).default({}),
});

/** Only sparse indexes: one that is a git repository is fetched with a POST. */
export function cargoRegistries(): ToolRegistries {
  const home = process.env.CARGO_HOME || join(homedir(), '.cargo');
  const read = (name: string) =>
    Settings.parse(parse(readSettings(join(home, `${name}.toml`)) || readSettings(join(home, name))));
  const [config, credentials] = [read('config'), read('credentials')];
  const variable = (name: string, key: string) =>
    process.env[`CARGO_REGISTRIES_${name.replaceAll('-', '_').toUpperCase()}_${key}`];

  const indexes = [
    ...Object.entries(config.registries).map(([name, { index, token }]) => ({
      name,
      index: variable(name, 'INDEX') ?? index,
      token: variable(name, 'TOKEN') ?? credentials.registries[name]?.token ?? token,
    })),
    ...Object.entries(config.source).map(([name, { registry }]) => ({
      name,
      index: registry,
      token: undefined,
    })),
  ].flatMap(({ index, ...rest }) => (index?.startsWith('sparse+') ? [{ ...rest, index }] : []));
  if (indexes.length === 0) return { registries: registriesAt(CRATES_IO) };

  let replacement = 'crates-io';
  for (const _ of Object.keys(config.source))
    replacement = config.source[replacement]?.['replace-with'] ?? replacement;
  const isReplaced = replacement !== 'crates-io' && indexes.some(({ name }) => name === replacement);
  const inside = {
    // Cargo wants some token for a registry that asks for one. The gateway drops it, and adds the real one.
    registry: { 'global-credential-providers': ['cargo:token'] },
    registries: Object.fromEntries(
      indexes.map(({ name, index }) => [name, { index: withoutCredentials(index), token: 'added-outside' }]),
    ),
    ...(isReplaced && { source: { 'crates-io': { 'replace-with': replacement } } }),
  };
  return {
    registries: [
      ...registriesAt(isReplaced ? [] : CRATES_IO),
      // The crates lie beside an index that has a folder of its own.
      ...indexes.flatMap(({ index, token }) =>
        registriesAt([index.replace(/^sparse\+|(?<=\/)index\/?$/g, '')], () => token),
      ),
    ],
    homeFiles: { '.cargo/config.toml': stringify(inside) },
  };
}
