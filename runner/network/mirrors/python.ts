import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod';
import {
  addressesIn,
  inConfigFolder,
  netrcAuthorization,
  readSettings,
  registriesAt,
  type ToolRegistries,
  withoutCredentials,
} from './mirror.ts';

const PYPI = 'https://pypi.org/simple';

const UvSettings = z.object({
  'index-url': z.string().optional(),
  index: z.array(z.object({ url: z.string(), default: z.boolean().optional() })).default([]),
});

export function pythonRegistries(): ToolRegistries {
  const index = pipSetting('index-url');
  const extra = pipSetting('extra-index-url');
  const uv = UvSettings.parse(parse(readSettings(inConfigFolder('uv/uv.toml'))));
  const { UV_DEFAULT_INDEX, UV_INDEX_URL } = process.env;
  // uv does not read pip's settings, and a mirror closes PyPI.
  const uvIndex =
    UV_DEFAULT_INDEX || UV_INDEX_URL || uv.index.find((one) => one.default)?.url || uv['index-url'] || index;
  const uvExtra = process.env.UV_INDEX || uv.index.flatMap((one) => (one.default ? [] : [one.url])).join(' ');

  const addresses = addressesIn(`${index || PYPI} ${extra} ${uvIndex} ${uvExtra}`);
  const plainHosts = registriesAt(addresses).flatMap(({ url }) =>
    url.protocol === 'http:' ? [url.host] : [],
  );
  const env = {
    PIP_INDEX_URL: index,
    PIP_EXTRA_INDEX_URL: extra,
    PIP_TRUSTED_HOST: [...new Set(plainHosts)].join(' '),
    UV_DEFAULT_INDEX: uvIndex,
    UV_INDEX: uvExtra,
  };
  return {
    registries: registriesAt(addresses.flatMap(withItsFiles), netrcAuthorization),
    env: Object.fromEntries(
      Object.entries(env).flatMap(([name, value]) => (value ? [[name, withoutCredentials(value)]] : [])),
    ),
  };
}

/** PyPI keeps its files on another host, and a mirror keeps them beside its index. Poetry asks `/pypi` too. */
function withItsFiles(index: string): string[] {
  const beside = index.replace(/\/\+?simple\/?$/, '/');
  return index.startsWith(PYPI) ? [index, `${beside}pypi`, 'https://files.pythonhosted.org'] : [beside];
}

/** In pip's order: the environment, then `[install]`, then `[global]`, each from the last file that has it. */
function pipSetting(name: string): string {
  const { PIP_CONFIG_FILE, [`PIP_${name.replaceAll('-', '_').toUpperCase()}`]: fromEnv } = process.env;
  const own = ['.pip/pip.conf', 'Library/Application Support/pip/pip.conf'].map((path) =>
    join(homedir(), path),
  );
  const paths = [
    '/etc/xdg/pip/pip.conf',
    '/etc/pip.conf',
    ...(PIP_CONFIG_FILE ? [PIP_CONFIG_FILE] : [...own, inConfigFolder('pip/pip.conf')]),
  ];
  const sections = paths.flatMap((path) => readSettings(path).split(/^(?=\[)/m));
  // A value goes on over indented lines, which parsers of the usual INI format do not allow.
  const setting = new RegExp(`^${name.replaceAll('-', '[-_]')}\\s*[=:](.*(?:\\r?\\n[ \\t]+.*)*)`, 'm');
  const from = (section: string) =>
    sections
      .filter((text) => text.startsWith(`[${section}]`))
      .map((text) => setting.exec(text)?.[1])
      .findLast(Boolean);
  return addressesIn((fromEnv || from('install') || from('global') || '').replace(/^\s*[#;].*/gm, '')).join(
    ' ',
  );
}
