import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'ini';
import { real } from '../sandbox/paths.ts';
import { which } from '../sandbox/which.ts';
import { basicAuthorization } from './urls.ts';

type NpmConfig = Record<string, string>;

/** The owner's npm settings, in npm's order: the global file, the user's file, the environment. */
export function readNpmConfig(): NpmConfig {
  const fromEnv = environmentSettings();
  const user = readNpmrc(fromEnv.userconfig ?? join(homedir(), '.npmrc'));
  const global = readNpmrc(fromEnv.globalconfig ?? user.globalconfig ?? globalNpmrc());
  return { ...global, ...user, ...fromEnv };
}

/** The Authorization header for each `//host/path/` that has credentials. */
export function npmCredentials(config: NpmConfig): Map<string, string> {
  const credentials = new Map<string, string>();
  for (const key of Object.keys(config).filter((name) => name.startsWith('//'))) {
    const place = key.slice(0, key.lastIndexOf(':'));
    const [token, basic, user, password] = ['_authToken', '_auth', 'username', '_password'].map(
      (name) => config[`${place}:${name}`],
    );
    if (token) credentials.set(place, `Bearer ${token}`);
    else if (basic) credentials.set(place, `Basic ${basic}`);
    else if (user && password) {
      credentials.set(place, basicAuthorization(user, Buffer.from(password, 'base64').toString()));
    }
  }
  return credentials;
}

function globalNpmrc(): string {
  const prefix = dirname(dirname(real(which('node') ?? process.execPath)));
  return join(prefix === '/usr' ? '/' : prefix, 'etc', 'npmrc');
}

function environmentSettings(): NpmConfig {
  // `npx sluice` exports the .npmrc of the repository that it runs in, which is not the owner's word.
  const project = process.env.npm_config_local_prefix;
  const exported = project ? Object.keys(readNpmrc(join(project, '.npmrc'))) : [];
  const settings: NpmConfig = {};
  for (const [name, value] of Object.entries(process.env)) {
    const key = /^npm_config_(.+)/i.exec(name)?.[1];
    if (!key || !value) continue;
    const setting = key.startsWith('//') ? key : key.toLowerCase();
    if (!(name.startsWith('npm_') && exported.includes(setting))) settings[setting] = value;
  }
  return settings;
}

function readNpmrc(path: string): NpmConfig {
  if (!existsSync(path)) return {};
  const expand = (text: string) => text.replace(/\$\{([^${}?]+)\??\}/g, (_, name) => process.env[name] ?? '');
  const entries = Object.entries(parse(readFileSync(path, 'utf8')));
  return Object.fromEntries(entries.map(([key, value]) => [expand(key), expand(String(value))]));
}
