import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { authorizationIn, basicAuthorization, parseWebUrl } from '../urls.ts';

export interface Registry {
  /** Everything below this may be downloaded. It ends in a slash and holds no credentials. */
  url: URL;
  authorization?: string;
}

/** One tool's registries, and the settings that lead it to them in a sandbox. The settings hold no secret. */
export interface ToolRegistries {
  registries: Registry[];
  env?: Record<string, string>;
  /** For a tool that takes this from no variable. By their paths in the sandbox's home. */
  homeFiles?: Record<string, string>;
}

/** `authorization` counts where the address holds no credentials of its own. */
export function registriesAt(
  addresses: string[],
  authorization?: (url: URL) => string | undefined,
): Registry[] {
  return addresses.flatMap((address) => {
    const url = parseWebUrl(address);
    if (!url) return [];
    const folder = new URL(url.origin + url.pathname.replace(/\/?$/, '/'));
    return [{ url: folder, authorization: authorizationIn(url) ?? authorization?.(url) }];
  });
}

export function addressesIn(list: string): string[] {
  return list.match(/https?:\/\/[^\s,|]+/g) ?? [];
}

export function withoutCredentials(text: string): string {
  return text.replace(/(?<=:\/\/)[^/\s]*@/g, '');
}

/** Empty if there is no such file. */
export function readSettings(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

export function inConfigFolder(path: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), path);
}

/** The owner's login for a mirror's host, from `.netrc`, where pip and Go look for it. */
export function netrcAuthorization({ hostname, host }: URL): string | undefined {
  const entries = readSettings(process.env.NETRC || join(homedir(), '.netrc')).split(
    /(?:^|\s)(?=machine\s|default\s)/,
  );
  const field = (entry: string, name: string) =>
    new RegExp(`(?:^|\\s)${name}\\s+(\\S+)`).exec(entry)?.[1] ?? '';
  const entry = entries.find((one) => [hostname, host].includes(field(one, 'machine')));
  return entry && basicAuthorization(field(entry, 'login'), field(entry, 'password'));
}
