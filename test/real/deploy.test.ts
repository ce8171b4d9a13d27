import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { outerEnvironment } from '../support/environment.ts';
import { scratch } from '../support/scratch.ts';
import { makeSluice } from '../support/sluice.ts';
import { SUBDOMAIN } from './cloudflare/api.ts';
import { startCloudflare } from './cloudflare/stand-in.ts';

const ROOT = join(import.meta.dirname, '../..');
const ADDRESS = `https://sluice.${SUBDOMAIN}.workers.dev`;

// A deploy starts wrangler some eight times.
vi.setConfig({ testTimeout: 600_000 });

const secretOf = (cloudflare, wanted) =>
  cloudflare.workers.get('sluice').bindings.find(({ name }) => name === wanted).text;
const changes = ({ calls }) => calls.filter((call) => !call.startsWith('GET'));

test('one command takes an empty account to a working address, and running it again loses nothing', async () => {
  const cloudflare = await startCloudflare();
  const machine = makeSluice({ env: cloudflare.env });
  const ask = (path, init) => cloudflare.platform.fetch(ADDRESS + path, init);

  // The first run is cut short after it has made the database.
  cloudflare.refused = /^PUT /;
  expect(await machine.json('deploy')).toMatchObject({ error: { code: 'deploy.failed' } });
  cloudflare.refused = undefined;
  const { code, stdout, stderr } = await machine.cli(['deploy', '--pair']);
  expect([code, cloudflare.unknown], stderr).toEqual([0, []]);
  expect(stdout).toContain(`Sluice is deployed at ${ADDRESS}\n`);
  expect(cloudflare.databases).toHaveLength(1);
  expect(cloudflare.subdomain).toEqual({ enabled: true, previews_enabled: false });

  const page = await ask('/settings');
  expect(await page.text()).toContain('<title>Sluice');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  const body = JSON.stringify({ token: stdout.match(/\/sign-in#(\S+)/)[1] });
  const signIn = () =>
    ask('/api/sign-in', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const cookie = (await signIn()).headers.get('set-cookie').split(';')[0];
  expect((await signIn()).status).toBe(401);

  const { token } = JSON.parse(readFileSync(join(machine.home, 'pairing.json'), 'utf8'));
  async function expectEverybodyIn() {
    expect(await (await ask('/api/me', { headers: { cookie } })).json()).toMatchObject({ role: 'owner' });
    expect((await ask('/api/runner/me', { headers: { authorization: `Bearer ${token}` } })).status).toBe(200);
    expect(await machine.json('runner', 'list')).toHaveLength(1);
  }
  await expectEverybodyIn();
  const key = secretOf(cloudflare, 'SECRET_KEY');

  // Not being allowed to see the secrets must not pass for there being none.
  cloudflare.refused = /secrets$/;
  expect(await machine.json('deploy')).toMatchObject({ error: { code: 'deploy.failed' } });
  cloudflare.refused = undefined;
  expect(await machine.json('deploy')).toEqual({
    url: ADDRESS,
    link: expect.stringContaining('/sign-in#'),
    paired: true,
  });
  expect(secretOf(cloudflare, 'SECRET_KEY')).toBe(key);
  expect([cloudflare.databases.length, cloudflare.unknown]).toEqual([1, []]);
  await expectEverybodyIn();
  const kept = readdirSync(process.env.TMPDIR).filter((path) => path.startsWith('sluice-deploy-'));
  expect(kept).toEqual([]);

  await cloudflare.platform.query(cloudflare.databases[0].uuid, [
    "INSERT INTO d1_migrations (name) VALUES ('9999_later.sql')",
  ]);
  const uploaded = cloudflare.workers.get('sluice');
  expect(await machine.json('deploy')).toMatchObject({ error: { code: 'storage.newer' } });
  expect(cloudflare.workers.get('sluice')).toBe(uploaded);
});

test('it changes nothing without a login, in an unclear account, or over another worker', async () => {
  const cloudflare = await startCloudflare();
  const deploy = async (env, ...options) => (await makeSluice({ env }).json('deploy', ...options)).error;
  expect(await deploy({ ...cloudflare.env, CLOUDFLARE_API_TOKEN: undefined })).toMatchObject({
    code: 'deploy.logged_out',
  });

  cloudflare.accounts.push({ id: 'b'.repeat(32), name: 'Work' });
  expect(await deploy(cloudflare.env)).toMatchObject({
    code: 'deploy.which_account',
    detail: expect.stringContaining('Work'),
  });

  cloudflare.workers.set('blog', { bindings: [] });
  expect(await deploy(cloudflare.env, '--account', 'Work', '--name', 'blog')).toMatchObject({
    code: 'deploy.name_taken',
  });
  expect(cloudflare.calls.at(-1)).toContain('b'.repeat(32));
  expect(changes(cloudflare)).toEqual([]);
});

test("another project's worker and database of the same name are left alone", async () => {
  const cloudflare = await startCloudflare();
  const machine = makeSluice({ env: cloudflare.env });
  const refusal = async () => (await machine.json('deploy', '--name', 'blog')).error?.message;
  const uuid = randomUUID();
  cloudflare.databases.push({ uuid, name: 'blog' });
  await cloudflare.platform.addDatabase(uuid);
  await cloudflare.platform.query(uuid, ['CREATE TABLE posts (title TEXT)']);
  const tables = async () =>
    (await cloudflare.platform.query(uuid, ['SELECT name FROM sqlite_master']))[0].results;
  const before = await tables();

  expect(await refusal()).toContain('a database called blog');
  cloudflare.workers.set('blog', { bindings: [] });
  expect(await refusal()).toContain('a worker called blog');
  expect(await tables()).toEqual(before);
});

test('a domain of your own is attached only after a yes, and then remembered', async () => {
  const cloudflare = await startCloudflare();
  const machine = makeSluice({ env: cloudflare.env });
  const command = ['deploy', '--name', 'agents', '--domain', 'agents.example.com'];
  const unconfirmed = { error: { code: 'deploy.domain_unconfirmed' } };
  expect([await machine.json(...command), cloudflare.calls]).toMatchObject([unconfirmed, []]);
  const deployed = await machine.json(...command, '--take-domain');
  expect([deployed, cloudflare.unknown]).toMatchObject([
    { url: 'https://agents.example.com', paired: false },
    [],
  ]);
  expect(cloudflare.domains).toEqual(['agents.example.com']);
  expect(existsSync(join(machine.home, 'login.json'))).toBe(false);
  expect(await machine.json('deploy', '--dry-run')).toMatchObject({ name: 'agents' });

  // The yes was for that worker at that name. An upgrade gets as far as wrangler without another.
  cloudflare.refused = /secrets$/;
  expect(await machine.json('deploy')).toMatchObject({ error: { code: 'deploy.failed' } });
  expect(await machine.json('deploy', '--domain', 'www.example.com')).toMatchObject(unconfirmed);
  expect(await machine.json(...command.with(2, 'other'))).toMatchObject(unconfirmed);
});

test('the plain wrangler commands of the manual work in a clone', async () => {
  const cloudflare = await startCloudflare();
  const env = {
    ...process.env,
    ...cloudflare.env,
    WRANGLER_SEND_METRICS: 'false',
    WRANGLER_SEND_ERROR_REPORTS: 'false',
    WRANGLER_HIDE_BANNER: 'true',
    WRANGLER_CACHE_DIR: scratch(),
  };
  const manual = readFileSync(join(ROOT, 'docs/deploy.md'), 'utf8');
  const commands = [...manual.matchAll(/^npx wrangler (.*)$/gm)].map(([, words]) => words.split(' '));
  const secrets = join(scratch({ 'secrets.env': 'SECRET_KEY=a\nSETUP_KEY_HASH=b\n' }), 'secrets.env');
  for (const words of commands.filter(([first]) => first !== 'login')) {
    const args = words.map((word) => (word === 'secrets.env' ? secrets : word));
    await promisify(execFile)('node', ['node_modules/wrangler/bin/wrangler.js', ...args], { cwd: ROOT, env });
  }
  const response = await cloudflare.platform.fetch(`${ADDRESS}/api/me`, {
    headers: { authorization: 'Bearer guess' },
  });
  expect([response.status, cloudflare.unknown]).toEqual([401, []]);
});

test('an installed package fetches wrangler for itself, and needs no sources', async () => {
  const installed = scratch();
  for (const path of manifest.files.map((pattern) => pattern.split('/')[0]))
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  // npm needs this machine's registry settings, and nothing else of its environment.
  const npmSettings = Object.entries(outerEnvironment).filter(([name]) =>
    /^npm_config_|_proxy$|^NODE_EXTRA_CA/i.test(name),
  );
  const env = {
    npm_config_userconfig: join(outerEnvironment.HOME, '.npmrc'),
    ...Object.fromEntries(npmSettings),
  };
  const machine = makeSluice({ command: [process.execPath, join(installed, 'bin/sluice.cjs')] });
  const rehearsal = await machine.cli(['deploy', '--dry-run'], { env });
  expect(rehearsal).toMatchObject({ code: 0, stderr: expect.stringContaining('Installing wrangler') });

  const cloudflare = await startCloudflare();
  const { stdout, stderr } = await machine.cli(['deploy'], { env: cloudflare.env });
  expect(stdout, stderr).toContain(`run \`sluice runner pair ${ADDRESS}\``);
  expect(stderr).not.toContain('Installing');
});
