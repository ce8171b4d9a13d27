import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:tls';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runnerAuthority } from '../../../runner/network/interception.ts';
import { startRegistry } from '../../support/registry.ts';
import { scratch } from '../../support/scratch.ts';
import { sh } from '../sandbox/run.ts';
import { ask, askOver, open, ownersNpmrc, serve, serveProxy, trustedCertificate, tunnel } from './servers.ts';

vi.mock('node:dns', () => import('./loopback-dns.ts'));
afterEach(() => vi.unstubAllEnvs());

const TOKEN = 'registry-token';
const exporting = (value) => ({ version: '1.0.0', files: { 'index.js': `module.exports = '${value}'` } });
const redirectTo = (location) => (_request, response) => response.writeHead(302, { location }).end();

async function registryWith(packages, options) {
  const registry = await startRegistry(packages, options);
  onTestFinished(registry.close);
  return registry;
}

/** A gateway whose owner is signed in to `url`. */
function openFor(url, allow = []) {
  ownersNpmrc(`registry=${url}`, `${url.replace(/^https?:/, '')}:_authToken=${TOKEN}`);
  return open({ registries: true, allow });
}

async function overTls(gateway, host) {
  const { socket } = await tunnel(gateway, host);
  return connect({ socket, servername: host.split(':')[0], ca: (await runnerAuthority()).certificate });
}

describe('npm in a sandbox', () => {
  test('installs from registries on loopback, with a token that it never sees', async () => {
    const main = await registryWith({ plain: exporting('plain') });
    const scoped = await registryWith({ '@co/own': exporting('own') }, { token: TOKEN, path: '/npm/' });
    ownersNpmrc(
      `registry=${main.url}`,
      `@co:registry=${scoped.url}`,
      `${scoped.url.slice(5)}:_authToken=${TOKEN}`,
    );
    const gateway = await open({ registries: true });
    const { stdout, stderr } = await sh(
      `npm install plain @co/own && node -p "require('plain') + require('@co/own')"; env; grep -r '' /sluice/gateway`,
      { gateway },
    );
    expect(stdout, stderr).toContain('plainown\n');
    expect(stdout).not.toContain(TOKEN);
    expect(main.requests.filter(({ authorization }) => authorization)).toEqual([]);
    expect(gateway.refused()).toEqual([]);
  });

  test('installs a lock file of https addresses, whose files are on a CDN', async () => {
    const cdn = await registryWith({ plain: exporting('plain') });
    const file = 'plain/-/plain-1.0.0.tgz';
    const registry = await serve(redirectTo(cdn.url + file), {
      name: 'npm.test',
      tls: await trustedCertificate('npm.test'),
    });
    const root = { dependencies: { plain: '1.0.0' } };
    const packages = {
      '': root,
      'node_modules/plain': { version: '1.0.0', resolved: `${registry.url}/${file}` },
    };
    const path = scratch({
      'package.json': JSON.stringify(root),
      'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    });
    const gateway = await openFor(`${registry.url}/`, [new URL(cdn.url).host]);

    const { code, stderr } = await sh('npm ci', { gateway, worktree: { path, writable: true } });

    expect(code, stderr).toBe(0);
    expect(readFileSync(`${path}/node_modules/plain/index.js`, 'utf8')).toContain('plain');
    expect(registry.requests).toMatchObject([{ headers: { authorization: `Bearer ${TOKEN}` } }]);
    expect(cdn.requests).toEqual([{ method: 'GET', url: `/${file}`, authorization: undefined }]);
  });

  test("cannot use a registry that only the repository's .npmrc names", async () => {
    const [own, other] = [await serve(), await serve(undefined, { name: 'other.test' })];
    const gateway = await openFor(`${own.url}/`);
    const path = scratch({ '.npmrc': `registry=${other.url}`, 'package.json': '{}' });
    const { stderr } = await sh('npm install plain', { gateway, worktree: { path, writable: true } });
    expect(stderr).toContain(`Sluice refused this: ${other.host} is not under network.allow`);
    expect([gateway.refused(), other.requests]).toEqual([[other.host], []]);
  });
});

describe('a registry', () => {
  test.each(['PUT', 'POST', 'DELETE'])('takes no %s, even where its host is allowed', async (method) => {
    const registry = await serve(undefined, { name: 'npm.test', tls: await trustedCertificate('npm.test') });
    const gateway = await openFor(`${registry.url}/`, [registry.host]);
    expect(await askOver(await overTls(gateway, registry.host), '/plain', { method })).toMatchObject({
      status: 403,
      body: expect.stringContaining('downloads only'),
    });
    expect(registry.requests).toEqual([]);
  });

  test('gets no body and no credentials from the sandbox, and gives it no cookie', async () => {
    const registry = await serve((request, response) =>
      request.pipe(response.setHeader('set-cookie', 'a=1')),
    );
    ownersNpmrc(`registry=${registry.url}`);
    const gateway = await open({ registries: true });
    const headers = {
      authorization: 'own',
      'x-http-method-override': 'own',
      'content-length': 3,
      accept: 'a/b',
    };

    const answer = await ask(gateway, `${registry.url}/plain`, { headers, body: 'own' });
    await ask(gateway, `http://own:own@${registry.host}/plain`);

    expect([answer.body, answer.headers['set-cookie']]).toEqual(['', undefined]);
    expect(registry.requests.map((request) => request.headers)).toEqual([
      { accept: 'a/b', host: registry.host, connection: 'keep-alive' },
    ]);
  });

  test('is open only below its path, and only to jobs that may download', async () => {
    const registry = await serve();
    const gateway = await openFor(`${registry.url}/npm/`);
    for (const path of ['/admin', '/npm-admin', '/npm/../admin', '/npm/..%2fadmin']) {
      expect((await ask(gateway, registry.url + path)).status).toBe(403);
    }
    expect((await ask(await open(), `${registry.url}/npm/plain`)).status).toBe(403);
    expect(registry.requests).toEqual([]);
  });

  test("is reached through the runner's own proxy", async () => {
    const registry = await serve(undefined, { name: 'npm.test', tls: await trustedCertificate('npm.test') });
    const proxy = await serveProxy();
    vi.stubEnv('HTTPS_PROXY', proxy.url);
    const gateway = await openFor(`${registry.url}/`);
    expect((await askOver(await overTls(gateway, registry.host), '/plain')).body).toBe('ok');
    expect(proxy.requests).toMatchObject([{ method: 'CONNECT', url: registry.host }]);
  });

  test('stays open after a client that did not speak TLS', async () => {
    const registry = await serve(undefined, { name: 'npm.test', tls: await trustedCertificate('npm.test') });
    const gateway = await openFor(`${registry.url}/`);
    (await tunnel(gateway, registry.host)).socket.destroy();
    const { socket } = await tunnel(gateway, registry.host);
    socket.resume().write('GET / HTTP/1.1\r\n\r\n');
    await once(socket, 'close');
    expect((await askOver(await overTls(gateway, registry.host), '/plain')).body).toBe('ok');
  });
});

describe('a redirect', () => {
  test('to a CDN is followed, and does not open the CDN', async () => {
    const [registry, proxy] = [await serve(redirectTo('http://cdn.test/file')), await serveProxy()];
    vi.stubEnv('HTTP_PROXY', proxy.url);
    const gateway = await openFor(`${registry.url}/`);
    expect((await ask(gateway, `${registry.url}/plain`)).body).toBe('from the proxy');
    expect((await ask(gateway, 'http://cdn.test/file')).status).toBe(403);
  });

  test.each(['127.0.0.1', 'inner.test'])('to the private host %s is refused', async (name) => {
    const inner = await serve(undefined, { name });
    const registry = await serve(redirectTo(inner.url));
    const gateway = await openFor(`${registry.url}/`);
    expect((await ask(gateway, `${registry.url}/plain`)).status).toBe(403);
    expect([gateway.refused(), inner.requests]).toEqual([[inner.host], []]);
  });

  test('within the registry is left to the client, whose relative links depend on it', async () => {
    const registry = await serve(redirectTo('/plain/'));
    const answer = await ask(await openFor(`${registry.url}/`), `${registry.url}/plain`);
    expect(answer).toMatchObject({ status: 302, headers: { location: '/plain/' } });
  });

  test('that never ends is given up', async () => {
    const registry = await serve(redirectTo('/elsewhere'));
    const answer = await ask(await openFor(`${registry.url}/npm/`), `${registry.url}/npm/plain`);
    expect(answer).toMatchObject({ status: 502, body: expect.stringContaining('redirects too often') });
  });
});
