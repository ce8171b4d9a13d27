import { npmCredentials, readNpmConfig } from '../npm-config.ts';
import { parseWebUrl } from '../urls.ts';
import { addressesIn, registriesAt, type ToolRegistries, withoutCredentials } from './mirror.ts';

const NPM_DEFAULT = 'https://registry.npmjs.org/';

/** The variables with which the owner replaces the other Node tools' public sources. */
const SOURCES: Record<string, string[]> = {
  YARN_REGISTRY: ['https://registry.yarnpkg.com/'],
  YARN_NPM_REGISTRY_SERVER: [],
  BUN_CONFIG_REGISTRY: [],
  COREPACK_NPM_REGISTRY: ['https://repo.yarnpkg.com/'],
  NODEJS_ORG_MIRROR: ['https://nodejs.org/download/release/'],
};

export function npmRegistries(): ToolRegistries & { npmrc: string } {
  const config = readNpmConfig();
  const npmRegistry = config.registry || NPM_DEFAULT;
  const npmSettings = Object.entries({ ...config, registry: npmRegistry }).filter(
    ([key, value]) => /^(@[^:\s]+:)?registry$/.test(key) && parseWebUrl(value),
  );

  const env = settingsFollowingNpm(npmRegistry);
  const addresses = npmSettings.map(([, value]) => value);
  for (const [variable, defaults] of Object.entries(SOURCES)) {
    const mirrors = process.env[variable];
    if (mirrors) env[variable] = withoutCredentials(mirrors);
    addresses.push(...(mirrors ? addressesIn(mirrors) : defaults));
  }

  const configured = registriesAt(addresses);
  // A token names a registry too: repositories often set a scope's registry and leave the token to the user.
  const signedIn = [...npmCredentials(config)].flatMap(([place, authorization]) => {
    const sameHost = configured.find(({ url }) => `${place}/`.startsWith(`//${url.host}/`));
    return registriesAt([`${sameHost?.url.protocol ?? 'https:'}${place}`], () => authorization);
  });

  const lines = npmSettings.map(([key, value]) => `${key}=${withoutCredentials(value)}`);
  return {
    registries: [...configured, ...signedIn],
    env,
    // An audit is a POST, which would only be refused.
    npmrc: [...lines, 'audit=false', 'fund=false', 'update-notifier=false', ''].join('\n'),
  };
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
