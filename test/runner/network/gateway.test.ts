import { once } from 'node:events';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MODEL_URL } from '../../../runner/network/gateway.ts';
import { scratch } from '../../support/scratch.ts';
import { finish, sh, start } from '../sandbox/run.ts';
import { ask, askOver, open, serve, serveProxy, tunnel } from './servers.ts';

vi.mock('node:dns', () => import('./loopback-dns.ts'));
afterEach(() => vi.unstubAllEnvs());

describe('hosts', () => {
  test('one that is not allowed is refused, with the reason, and listed once', async () => {
    const site = await serve(undefined, { name: 'site.test' });
    const gateway = await open();
    expect(await ask(gateway, site.url)).toMatchObject({
      status: 403,
      body: expect.stringContaining(`${site.host} is not under network.allow`),
    });
    expect((await tunnel(gateway, site.host)).status).toBe(403);
    expect([gateway.refused(), site.requests]).toEqual([[site.host], []]);
  });

  test('the list of refused hosts is bounded', async () => {
    const [{ port }, gateway] = [await serve(), await open()];
    for (let index = 0; index < 60; index++) await ask(gateway, `http://${index}.test:${port}/`);
    expect(gateway.refused()).toHaveLength(50);
  });

  test('one that the owner named is open on its port alone, even at a private address', async () => {
    const echo = (request, response) => request.pipe(response.setHeader('set-cookie', 'a=1'));
    const [site, other] = [
      await serve(echo, { name: 'site.test' }),
      await serve(echo, { name: 'site.test' }),
    ];
    const gateway = await open({ allow: [site.host.toUpperCase(), 'site.test'] });
    expect(await ask(gateway, `${site.url}/a`, { method: 'PUT', body: 'up' })).toMatchObject({
      body: 'up',
      headers: { 'set-cookie': ['a=1'] },
    });
    expect((await askOver((await tunnel(gateway, site.host)).socket, '/b')).status).toBe(200);
    expect((await ask(gateway, other.url)).status).toBe(403);
  });

  test('a chunked body stays a body, whatever the method', async () => {
    const site = await serve((request, response) => request.pipe(response));
    const options = { method: 'DELETE', headers: { 'transfer-encoding': 'chunked' }, body: 'body' };
    expect((await ask(await open({ allow: [site.host] }), site.url, options)).body).toBe('body');
  });

  test('one under a wildcard is refused when it resolves to a private address', async () => {
    const site = await serve(undefined, { name: 'a.site.test' });
    const gateway = await open({ allow: [`*.site.test:${site.port}`] });
    expect(await ask(gateway, site.url)).toMatchObject({
      status: 403,
      body: expect.stringContaining('private'),
    });
    expect((await tunnel(gateway, site.host)).status).toBe(403);
    expect([gateway.refused(), site.requests]).toEqual([[site.host], []]);
  });

  test('a wildcard covers whole labels below its suffix', async () => {
    vi.stubEnv('HTTP_PROXY', (await serveProxy()).url);
    const gateway = await open({ allow: ['*.site.test'] });
    const hosts = ['a.site.test', 'a.b.site.test', 'site.test', 'website.test', 'a.site.test.other.test'];
    for (const host of hosts) await ask(gateway, `http://${host}/`);
    expect(gateway.refused()).toEqual(hosts.slice(2));
  });

  test('one that is down gives a 502, and is not listed as refused', async () => {
    const site = await serve();
    site.server.on('connection', (socket) => socket.resetAndDestroy());
    const gateway = await open({ allow: [site.host] });
    expect([(await ask(gateway, site.url)).status, gateway.refused()]).toEqual([502, []]);
  });

  test.each(['https://site.test', 'site.test/path', '*', 'site.test:99999'])(
    '%s is no entry',
    async (entry) => {
      await expect(open({ allow: [entry] })).rejects.toMatchObject({ failure: { code: 'config.invalid' } });
    },
  );
});

test("the runner's own proxy is used, apart from NO_PROXY", async () => {
  const [proxy, far, near] = [
    await serveProxy(),
    await serve(undefined, { name: 'far.test' }),
    await serve(undefined, { name: 'near.test' }),
  ];
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, `http://me:p%40ss@${proxy.host}`);
  vi.stubEnv('NO_PROXY', 'near.test');
  const gateway = await open({ allow: [far.host, near.host] });

  expect((await ask(gateway, far.url)).body).toBe('from the proxy');
  expect((await askOver((await tunnel(gateway, far.host)).socket, '/')).body).toBe('ok');
  expect((await ask(gateway, near.url)).body).toBe('ok');

  const headers = { 'proxy-authorization': `Basic ${btoa('me:p@ss')}` };
  expect(proxy.requests).toMatchObject([
    { method: 'GET', headers },
    { method: 'CONNECT', url: far.host, headers },
  ]);
});

describe('the socket', () => {
  test('is private, and closing removes it and ends its tunnels', async () => {
    const site = await serve();
    const gateway = await open({ allow: [site.host] });
    expect(statSync(dirname(gateway.socket)).mode & 0o777).toBe(0o700);
    const accepted = once(site.server, 'connection');
    const { socket } = await tunnel(gateway, site.host);
    const [remote] = await accepted;
    await Promise.all([once(socket.resume(), 'close'), once(remote, 'close'), gateway.close()]);
    expect(existsSync(dirname(gateway.socket))).toBe(false);
  });

  test('works when TMPDIR is too long for one', async () => {
    const long = join(scratch(), 'x'.repeat(120));
    mkdirSync(long);
    vi.stubEnv('TMPDIR', long);
    expect((await ask(await open(), '/model/')).body).toContain('this job has no model');
  });
});

describe('from a sandbox', () => {
  test('the relay is listening when the command starts', async () => {
    const gateway = await open();
    const connect = ['bash', '-c', ': < /dev/tcp/127.0.0.1/3128'];
    const runs = await Promise.all(Array.from({ length: 20 }, () => finish(start(connect, { gateway }))));
    expect(runs).toEqual(Array(20).fill({ code: 0, stdout: '', stderr: '' }));
  });

  test("the model, allowed hosts, named loopback services and the sandbox's own servers all answer", async () => {
    const saying = (word, name) => serve((_request, response) => response.end(word), { name });
    const [model, site, local] = [
      await saying('model'),
      await saying('site', 'site.test'),
      await saying('local'),
    ];
    const gateway = await open({
      allow: [site.host, local.host],
      model: { upstream: model.url, allows: () => true, credentials: async () => ({}) },
    });
    const SCRIPT = `const own = http.createServer((_, response) => response.end('own')).listen(0, async () => {
      const urls = ['${MODEL_URL}/a', '${site.url}', '${local.url}', 'http://localhost:' + own.address().port];
      for (const url of urls) console.log(await (await fetch(url)).text());
      process.exit();
    })`;
    const { stdout } = await sh('node -e "$SCRIPT"', { gateway, env: { SCRIPT } });
    expect(stdout).toBe('model\nsite\nlocal\nown\n');
  });
});
