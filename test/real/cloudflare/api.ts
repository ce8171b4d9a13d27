import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { unstable_splitSqlQuery as splitSql } from 'wrangler';

export const TOKEN = 'made-up-token';
export const SUBDOMAIN = 'stand-in';
const [UPLOAD_TOKEN, COMPLETION_TOKEN] = ['upload', 'complete'].map(
  (use) => `e30.${btoa(JSON.stringify({ exp: 2 ** 32 }))}.${use}`,
);

const ok = (result, status = 200) =>
  Response.json({ success: true, errors: [], messages: [], result }, { status });
const refuse = (status, code, message) =>
  Response.json({ success: false, errors: [{ code, message }], messages: [], result: null }, { status });
const noWorker = () => refuse(404, 10007, 'This Worker does not exist on your account.');

/** The part of Cloudflare's API that wrangler uses here. Where Cloudflare's documentation is silent, it follows wrangler's source. */
export function cloudflareApi(state, platform) {
  const api = new Hono();
  const stored = new Map();
  const versions = new Map();
  let manifest = {};

  api.use(async (c, next) => {
    const call = `${c.req.method} ${c.req.path}`;
    state.calls.push(call);
    if (c.req.header('authorization') !== `Bearer ${call.endsWith('/assets/upload') ? UPLOAD_TOKEN : TOKEN}`)
      return refuse(403, 10000, 'Authentication error');
    return state.refused?.test(call) ? refuse(403, 10000, 'Authentication error') : next();
  });
  api.notFound((c) => {
    state.unknown.push(`${c.req.method} ${c.req.path}`);
    return refuse(404, 7003, 'No route for that URI');
  });

  api.get('/user/tokens/verify', () => ok({ status: 'active' }));
  api.get('/user', () => ok({ email: 'owner@example.com' }));
  api.get('/accounts', () => ok(state.accounts));
  api.get('/memberships', () => ok(state.accounts.map((account) => ({ account, roles: [] }))));

  const d1 = api.basePath('/accounts/:account/d1/database');
  d1.get('/', () => ok(state.databases));
  d1.post('/', async (c) => {
    const database = { uuid: randomUUID(), name: (await c.req.json()).name };
    state.databases.push(database);
    await platform.addDatabase(database.uuid);
    return ok(database);
  });
  d1.get('/:key', (c) => {
    const database = state.databases.find((each) => Object.values(each).includes(c.req.param('key')));
    return database ? ok(database) : refuse(404, 7404, 'The database could not be found');
  });
  d1.post('/:id/query', async (c) =>
    ok(await platform.query(c.req.param('id'), splitSql((await c.req.json()).sql))),
  );

  const workers = api.basePath('/accounts/:account/workers');
  const ofWorker = (answer) => (c) => {
    const worker = state.workers.get(c.req.param('name'));
    return worker ? ok(answer(worker, c.req.param('name'))) : noWorker();
  };
  const script = (worker, id) => ({ id, tag: id, last_deployed_from: 'wrangler', migration_tag: worker.tag });
  workers.get('/subdomain', () => ok({ subdomain: SUBDOMAIN }));
  workers.get('/scripts', () => ok([...state.workers].map(([id, worker]) => script(worker, id))));
  workers.get(
    '/services/:name',
    ofWorker((worker, id) => ({
      default_environment: { environment: 'production', script: script(worker, id) },
    })),
  );
  workers.get(
    '/scripts/:name/secrets',
    ofWorker(({ bindings }) => bindings.filter(isSecret).map(({ name, type }) => ({ name, type }))),
  );
  workers.get(
    '/scripts/:name/settings',
    ofWorker(({ bindings }) => ({ bindings: bindings.map(({ text: _, ...binding }) => binding) })),
  );
  workers.get(
    '/scripts/:name/deployments',
    ofWorker(() => ({ deployments: [] })),
  );
  workers.get(
    '/workers/:name',
    ofWorker((_, name) => ({
      subdomain: { enabled: true, url: `https://${name}.${SUBDOMAIN}.workers.dev` },
    })),
  );
  workers.post('/scripts/:name/subdomain', async (c) => {
    state.subdomain = await c.req.json();
    return ok(state.subdomain);
  });

  workers.post('/scripts/:name/domains/changeset', () =>
    ok({ added: [], removed: [], updated: [], conflicting: [] }),
  );
  workers.put('/scripts/:name/domains/records', async (c) => {
    state.domains = (await c.req.json()).origins.map(({ hostname }) => hostname);
    return ok([]);
  });

  workers.post('/scripts/:name/assets-upload-session', async (c) => {
    ({ manifest } = await c.req.json());
    const missing = Object.values(manifest)
      .map(({ hash }) => hash)
      .filter((hash) => !stored.has(hash));
    return ok(
      missing.length > 0 ? { jwt: UPLOAD_TOKEN, buckets: [missing] } : { jwt: COMPLETION_TOKEN, buckets: [] },
    );
  });
  workers.post('/assets/upload', async (c) => {
    for (const [hash, file] of await c.req.formData())
      stored.set(hash, Buffer.from(await file.text(), 'base64'));
    return ok({ jwt: COMPLETION_TOKEN }, 201);
  });

  /** What a worker would be with this upload. It keeps only the bindings that the upload asks to keep. */
  async function readVersion(c) {
    const name = c.req.param('name');
    const form = await c.req.formData();
    const metadata = JSON.parse(form.get('metadata'));
    const { migrations, keep_bindings = [] } = metadata;
    const before = state.workers.get(name) ?? { bindings: [], classes: [] };
    if (metadata.assets.jwt !== COMPLETION_TOKEN) throw new Error('The assets are not complete.');
    if (migrations && migrations.old_tag !== before.tag) throw new Error('The migration tag does not match.');

    const kept = before.bindings.filter(({ type }) => keep_bindings.includes(type));
    const given = metadata.bindings.map((binding) =>
      binding.type === 'inherit' ? before.bindings.find((old) => old.name === binding.name) : binding,
    );
    return {
      id: randomUUID(),
      name,
      metadata,
      tag: migrations?.new_tag ?? before.tag,
      classes: [...before.classes, ...(migrations?.steps ?? []).flatMap((step) => step.new_sqlite_classes)],
      bindings: [...new Map([...kept, ...given].map((binding) => [binding.name, binding])).values()],
      files: Object.fromEntries(Object.entries(manifest).map(([path, { hash }]) => [path, stored.get(hash)])),
      contents: await form.get(metadata.main_module).text(),
    };
  }

  async function goLive(version) {
    state.workers.set(version.name, version);
    await platform.run(version);
    return ok({ id: version.name, deployment_id: version.id, startup_time_ms: 1 });
  }

  // A new worker goes live with its upload. An upgrade is uploaded as a version, and then deployed.
  workers.put('/scripts/:name', async (c) => goLive(await readVersion(c)));
  workers.post('/scripts/:name/versions', async (c) => {
    const version = await readVersion(c);
    versions.set(version.id, version);
    return ok({ id: version.id, startup_time_ms: 1, resources: { script: { etag: version.id } } });
  });
  workers.post('/scripts/:name/deployments', async (c) =>
    goLive(versions.get((await c.req.json()).versions[0].version_id)),
  );
  workers.patch('/scripts/:name/script-settings', async (c) => ok(await c.req.json()));
  return api;
}

const isSecret = ({ type }) => type === 'secret_text';
