import { parseEnv } from 'node:util';
import {
  addressesIn,
  inConfigFolder,
  netrcAuthorization,
  readSettings,
  registriesAt,
  type ToolRegistries,
  withoutCredentials,
} from './mirror.ts';

/** What `go env -w` may hold about where modules come from, and how they are verified. */
const SETTINGS = ['GOPROXY', 'GONOPROXY', 'GOPRIVATE', 'GOSUMDB', 'GONOSUMDB'];

export function goRegistries(): ToolRegistries {
  const saved = parseEnv(readSettings(process.env.GOENV || inConfigFolder('go/env')));
  const settings = Object.fromEntries(
    SETTINGS.flatMap((name) => {
      const value = process.env[name] || saved[name];
      return value ? [[name, value]] : [];
    }),
  );
  const { GOPROXY = 'https://proxy.golang.org', GOSUMDB = 'sum.golang.org' } = settings;
  // It reads `off`, `NAME`, `NAME+KEY` or `NAME+KEY URL`.
  const sums = GOSUMDB === 'off' ? '' : (addressesIn(GOSUMDB)[0] ?? `https://${GOSUMDB.split('+')[0]}`);
  return {
    registries: registriesAt(addressesIn(`${GOPROXY} ${sums}`), netrcAuthorization),
    env: Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [name, withoutCredentials(value)]),
    ),
  };
}
