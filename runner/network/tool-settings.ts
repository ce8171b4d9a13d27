import { getCACertificates } from 'node:tls';
import { GATEWAY_PORT } from './gateway.ts';
import { runnerAuthority } from './interception.ts';
import type { RegistrySetup } from './registries.ts';
import { LOOPBACK_NAMES } from './urls.ts';

/** Where the files appear inside a sandbox. */
export const SETTINGS_FOLDER = '/sluice/gateway';

const PROXY = [
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'http_proxy',
  'https_proxy',
  'YARN_HTTP_PROXY',
  'YARN_HTTPS_PROXY',
];
const NO_PROXY = ['NO_PROXY', 'no_proxy'];
/** These replace a tool's own roots, where NODE_EXTRA_CA_CERTS adds to them. */
const ROOTS = [
  'SSL_CERT_FILE',
  'CURL_CA_BUNDLE',
  'REQUESTS_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'CARGO_HTTP_CAINFO',
];

interface ToolSettings {
  env: Record<string, string>;
  /** By their names in `SETTINGS_FOLDER`. */
  files: Record<string, string>;
}

/** What makes a sandbox's tools use the gateway and trust what it shows them. */
export async function toolSettings(setup: RegistrySetup | null, hasTunnels: boolean): Promise<ToolSettings> {
  const all = (names: string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));
  const env = {
    ...all(PROXY, `http://127.0.0.1:${GATEWAY_PORT}`),
    ...all(NO_PROXY, [...LOOPBACK_NAMES, '::1', '0.0.0.0'].join(',')),
    // Node's own fetch, and so corepack, ignore the proxy without this. It slows each start of Node.
    ...((setup || hasTunnels) && { NODE_USE_ENV_PROXY: '1' }),
    ...setup?.env,
  };
  const files: Record<string, string> = {};
  const addFile = (name: string, content: string, variables: string[]) => {
    files[name] = content;
    Object.assign(env, all(variables, `${SETTINGS_FOLDER}/${name}`));
  };

  if (setup) addFile('npmrc', setup.npmrc, ['NPM_CONFIG_USERCONFIG']);

  // Only a tunnel shows a real certificate. Without one, tools are spared parsing the real roots at each start.
  const own = setup ? [(await runnerAuthority()).certificate] : [];
  const trusted = (kind: 'default' | 'extra') =>
    [...own, ...(hasTunnels ? getCACertificates(kind) : [])].join('\n');
  const [roots, extraRoots] = [trusted('default'), trusted('extra')];
  if (roots) addFile('roots.pem', roots, ROOTS);
  if (extraRoots) addFile('extra-roots.pem', extraRoots, ['NODE_EXTRA_CA_CERTS']);
  return { env, files };
}
