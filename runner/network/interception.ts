import type { Duplex } from 'node:stream';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import type { Authority } from './authority.ts';

let authority: Promise<Authority> | undefined;
/** Only registries are intercepted, so this stays as small as the owner's configuration. */
const contexts = new Map<string, Promise<SecureContext>>();

/** One for the life of the runner. Its library is slow to load, and many jobs have no use for it. */
export function runnerAuthority(): Promise<Authority> {
  authority ??= import('./authority.ts').then(({ createAuthority }) => createAuthority());
  return authority;
}

/** Answers a TLS client as `host`. It is the only way to tell a download from an upload, and to add a token. */
export async function intercept(socket: Duplex, host: string): Promise<Duplex> {
  const context =
    contexts.get(host) ?? runnerAuthority().then(async ({ issue }) => createSecureContext(await issue(host)));
  contexts.set(host, context);
  return new TLSSocket(socket, { isServer: true, secureContext: await context });
}
