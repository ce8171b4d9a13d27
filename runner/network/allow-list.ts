import { fail } from '../../core/protocol/reasons.ts';
import { portOf } from './urls.ts';

/** One entry of `network.allow`: `host`, `host:port`, `*.suffix` or `*.suffix:port`. */
export interface AllowedHost {
  hostname: string;
  /** It stands for the hosts below `hostname`, and so names none of them. */
  wildcard: boolean;
  ports: number[];
}

const ENTRY = /^(\*\.)?([^\s/?#@:*\\]+|\[[\da-f:.]+\])(?::(\d+))?$/i;
const WEB_PORTS = [80, 443];

export function parseAllowedHost(entry: string): AllowedHost {
  return (
    allowedHost(entry) ??
    fail('config.invalid', `runner.yaml: "${entry}" in network.allow is not a host, host:port or *.suffix`)
  );
}

export function allowedHost(entry: string): AllowedHost | undefined {
  const [, wildcard, host, port] = ENTRY.exec(entry) ?? [];
  const url = host && URL.parse(`http://${host}:${port ?? ''}`);
  if (!url) return undefined;
  return { hostname: url.hostname, wildcard: Boolean(wildcard), ports: port ? [Number(port)] : WEB_PORTS };
}

export function covers({ hostname, wildcard, ports }: AllowedHost, url: URL): boolean {
  return (
    ports.includes(portOf(url)) &&
    (wildcard ? url.hostname.endsWith(`.${hostname}`) : url.hostname === hostname)
  );
}
