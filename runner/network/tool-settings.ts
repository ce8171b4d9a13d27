import { getCACertificates } from 'node:tls';
import { GATEWAY_PORT } from './gateway.ts';
import { runnerAuthority } from './interception.ts';
import { javaTrustStore } from './java-trust-store.ts';
import { findRegistries, type RegistrySetup } from './registries.ts';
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

/** Java reads none of those variables. */
const JAVA_OPTIONS = [
  ...['http', 'https'].map(
    (scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${GATEWAY_PORT}`,
  ),
  `-Djavax.net.ssl.trustStore=${SETTINGS_FOLDER}/roots.jks`,
].join(' ');

interface ToolSettings {
  env: Record<string, string>;
  /** By their names in `SETTINGS_FOLDER`. */
  files: Record<string, string | Buffer>;
}

/** What makes a sandbox's tools use the gateway and trust what it shows them. */
export async function toolSettings(setup: RegistrySetup | null, hasTunnels: boolean): Promise<ToolSettings> {
  const all = (names: string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));
  const env: Record<string, string> = {
    ...all(PROXY, `http://127.0.0.1:${GATEWAY_PORT}`),
    ...all(NO_PROXY, [...LOOPBACK_NAMES, '::1', '0.0.0.0'].join(',')),
    // Node's own fetch, and so corepack, ignore the proxy without this. It slows each start of Node.
    ...((setup || hasTunnels) && { NODE_USE_ENV_PROXY: '1' }),
    ...setup?.env,
  };
  const files: ToolSettings['files'] = {};
  const addFile = (name: string, content: string, variables: string[]) => {
    files[name] = content;
    Object.assign(env, all(variables, `${SETTINGS_FOLDER}/${name}`));
  };

  if (setup) addFile('npmrc', setup.npmrc, ['NPM_CONFIG_USERCONFIG']);

  // Only a tunnel shows a real certificate. Without one, tools are spared parsing the real roots at each start.
  const own = setup ? [(await runnerAuthority()).certificate] : [];
  const trusted = (kind: 'default' | 'extra') => [...own, ...(hasTunnels ? getCACertificates(kind) : [])];
  const [roots, extraRoots] = [trusted('default'), trusted('extra')];
  if (extraRoots.length > 0) addFile('extra-roots.pem', extraRoots.join('\n'), ['NODE_EXTRA_CA_CERTS']);
  if (roots.length > 0) {
    addFile('roots.pem', roots.join('\n'), ROOTS);
    files['roots.jks'] = javaTrustStore(roots);
    env.JAVA_TOOL_OPTIONS = JAVA_OPTIONS;
  }
  return { env, files };
}

/** For a command with no network. Tools file their downloads by registry, so they must still know which it is. */
export function offlineSettings(): Record<string, string> {
  return {
    ...findRegistries().env,
    CARGO_NET_OFFLINE: 'true',
    GOPROXY: 'off',
    UV_OFFLINE: '1',
    PIP_NO_INDEX: '1',
  };
}
