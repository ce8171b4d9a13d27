import { npmCredentials, readNpmConfig } from './npm-config.ts';
import { authorizationIn, isPlainPath, parseWebUrl } from './urls.ts';

export interface Registry {
  /** Everything below this may be downloaded. It ends in a slash and holds no credentials. */
  url: URL;
  authorization?: string;
}

/** The owner's registries, and the settings that lead a sandbox's tools to them. The settings hold no secret. */
export interface RegistrySetup {
  registries: Registry[];
  env: Record<string, string>;
  npmrc: string;
}

const NPM_DEFAULT = 'https://registry.npmjs.org/';
const PYPI = ['https://pypi.org/simple/', 'https://files.pythonhosted.org/'];

/** Each tool's public sources, and the variable with which the owner replaces them by mirrors. */
const SOURCES: { variable?: string; defaults: string[] }[] = [
  { variable: 'YARN_REGISTRY', defaults: ['https://registry.yarnpkg.com/'] },
  { variable: 'YARN_NPM_REGISTRY_SERVER', defaults: [] },
  { variable: 'BUN_CONFIG_REGISTRY', defaults: [] },
  { variable: 'COREPACK_NPM_REGISTRY', defaults: ['https://repo.yarnpkg.com/'] },
  { variable: 'NODEJS_ORG_MIRROR', defaults: ['https://nodejs.org/download/release/'] },
  { variable: 'PIP_INDEX_URL', defaults: PYPI },
  { variable: 'PIP_EXTRA_INDEX_URL', defaults: [] },
  { variable: 'UV_DEFAULT_INDEX', defaults: [] },
  { variable: 'GOPROXY', defaults: ['https://proxy.golang.org/', 'https://sum.golang.org/'] },
  { defaults: ['https://index.crates.io/', 'https://static.crates.io/'] },
  { defaults: ['https://rubygems.org/', 'https://index.rubygems.org/'] },
];

const URL_IN_LIST = /https?:\/\/[^\s,|]+/g;

/** Reads only the owner's files and environment, never a repository's. */
export function findRegistries(): RegistrySetup {
  const config = readNpmConfig();
  const npmRegistry = config.registry || NPM_DEFAULT;
  const npmSettings = Object.entries({ ...config, registry: npmRegistry }).filter(
    ([key, value]) => /^(@[^:\s]+:)?registry$/.test(key) && parseWebUrl(value),
  );

  const env = settingsFollowingNpm(npmRegistry);
  const addresses = npmSettings.map(([, value]) => value);
  for (const { variable, defaults } of SOURCES) {
    const mirrors = variable && process.env[variable];
    if (mirrors) env[variable] = withoutCredentials(mirrors);
    addresses.push(...(mirrors ? (mirrors.match(URL_IN_LIST) ?? []) : defaults));
  }

  const configured = addresses.flatMap((address) => parseRegistry(address) ?? []);
  // A token names a registry too: repositories often set a scope's registry and leave the token to the user.
  const signedIn = [...npmCredentials(config)].flatMap(([place, authorization]) => {
    const sameHost = configured.find(({ url }) => `${place}/`.startsWith(`//${url.host}/`));
    const registry = parseRegistry(`${sameHost?.url.protocol ?? 'https:'}${place}`);
    return registry ? [{ ...registry, authorization }] : [];
  });

  const lines = npmSettings.map(([key, value]) => `${key}=${withoutCredentials(value)}`);
  return {
    registries: [...configured, ...signedIn],
    env,
    // An audit is a POST, which would only be refused.
    npmrc: [...lines, 'audit=false', 'fund=false', 'update-notifier=false', ''].join('\n'),
  };
}

/** The registry that holds `url`. As in npm, the credentials with the longest path apply. */
export function registryFor(registries: Registry[], url: URL): Registry | undefined {
  if (!isPlainPath(url.pathname)) return undefined;
  const holders = registries
    .filter((registry) => `${url.origin}${url.pathname}/`.startsWith(registry.url.href))
    .sort((one, other) => other.url.href.length - one.url.href.length);
  return holders.find(({ authorization }) => authorization) ?? holders[0];
}

/** For Yarn 2 and later, Bun and corepack, which do not read the npm user file that a sandbox is given. */
function settingsFollowingNpm(npmRegistry: string): Record<string, string> {
  const url = parseWebUrl(npmRegistry);
  const address = withoutCredentials(npmRegistry).replace(/\/$/, '');
  // A mirror may lack npm's signatures. Its users tell corepack so with this, and may leave it empty.
  const { COREPACK_INTEGRITY_KEYS } = process.env;
  return {
    ...(npmRegistry !== NPM_DEFAULT && {
      YARN_NPM_REGISTRY_SERVER: address,
      BUN_CONFIG_REGISTRY: address,
      COREPACK_NPM_REGISTRY: address,
    }),
    ...(url?.protocol === 'http:' && { YARN_UNSAFE_HTTP_WHITELIST: url.hostname }),
    ...(COREPACK_INTEGRITY_KEYS !== undefined && { COREPACK_INTEGRITY_KEYS }),
  };
}

function parseRegistry(address: string): Registry | null {
  const url = parseWebUrl(address);
  if (!url) return null;
  return {
    url: new URL(url.origin + url.pathname.replace(/\/?$/, '/')),
    authorization: authorizationIn(url),
  };
}

function withoutCredentials(text: string): string {
  return text.replace(/(?<=:\/\/)[^/\s]*@/g, '');
}
