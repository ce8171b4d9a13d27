import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllowedHost } from './allow-list.ts';
import { GATEWAY_PORT, type Gateway, type GatewayRules } from './gateway.ts';
import { type Routes, SandboxProxy } from './proxy.ts';
import { findRegistries } from './registries.ts';
import { SETTINGS_FOLDER, toolSettings } from './tool-settings.ts';
import { LOOPBACK_NAMES, portOf } from './urls.ts';

/** A socket's path holds 104 bytes on macOS and 108 on Linux, and the gateway's own part takes 25. */
const MAX_PARENT_BYTES = 75;
const MAX_CONNECTIONS = 512;
const FIRST_UNPRIVILEGED_PORT = 1024;

export async function openGateway(rules: GatewayRules): Promise<Gateway> {
  const allowed = rules.allow.map(parseAllowedHost);
  const setup = rules.registries ? findRegistries() : null;
  const routes = { allowed, registries: setup?.registries ?? [], model: rules.model };
  const { env, files } = await toolSettings(setup, allowed.length > 0);

  const proxy = new SandboxProxy(routes);
  const folder = mkdtempSync(
    join(Buffer.byteLength(tmpdir()) > MAX_PARENT_BYTES ? '/tmp' : tmpdir(), 'sluice-'),
  );
  const servers: Server[] = [];
  const connections = new Set<Socket>();

  async function listen(port: number, accept: (connection: Socket) => void): Promise<string> {
    const socket = join(folder, `${port}.sock`);
    const server = createServer((connection) => {
      connections.add(connection);
      connection.on('error', () => connection.destroy()).on('close', () => connections.delete(connection));
      accept(connection);
    });
    server.maxConnections = MAX_CONNECTIONS;
    servers.push(server);
    await once(server.listen(socket), 'listening');
    return socket;
  }

  async function close(): Promise<void> {
    for (const server of servers) server.close();
    for (const connection of connections) connection.destroy();
    proxy.close();
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const settings = join(folder, 'settings');
    mkdirSync(settings);
    for (const [name, content] of Object.entries(files)) writeFileSync(join(settings, name), content);
    const loopback = [];
    for (const [port, url] of loopbackServices(routes)) {
      loopback.push({ port, socket: await listen(port, (connection) => proxy.acceptFor(connection, url)) });
    }
    return {
      socket: await listen(GATEWAY_PORT, (connection) => proxy.accept(connection)),
      loopback,
      env,
      readOnly: [{ source: settings, target: SETTINGS_FOLDER }],
      refused: () => [...proxy.refused],
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** What the owner named on this machine's loopback, by port. A sandbox finds each on the same port of its own. */
function loopbackServices({ allowed, registries }: Routes): Map<number, URL> {
  const urls = [
    ...allowed
      .filter(({ wildcard }) => !wildcard)
      .flatMap(({ hostname, ports }) => ports.map((port) => new URL(`http://${hostname}:${port}`))),
    ...registries.map(({ url }) => url),
  ];
  const isFree = (port: number) => port >= FIRST_UNPRIVILEGED_PORT && port !== GATEWAY_PORT;
  const relayed = urls.filter((url) => LOOPBACK_NAMES.includes(url.hostname) && isFree(portOf(url)));
  return new Map(relayed.map((url) => [portOf(url), url]));
}
