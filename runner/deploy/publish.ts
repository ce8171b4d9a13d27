import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { fail } from '../../core/protocol/reasons.ts';
import { say } from '../cli/terminal.ts';
import { inPackage } from '../package-root.ts';
import { readWranglerConfig } from '../wrangler-config.ts';
import { type Site, writeConfig } from './config.ts';
import { failed, type Wrangler } from './wrangler.ts';

const CLOUDFLARES_TABLES = /^(_cf_|sqlite_|d1_migrations$)/;

/** Each step first looks at what is there, so a run that was cut short is mended by the next. Gives the address. */
export async function publish(
  wrangler: Wrangler,
  site: Site,
  { setupKeyHash, attended }: { setupKeyHash: string; attended: boolean },
): Promise<string> {
  writeConfig(wrangler.configFile, site);
  const [secrets, existing] = [await listSecrets(wrangler), await findDatabase(wrangler, site)];
  if (secrets && !(existing && secrets.includes('SETUP_KEY_HASH')))
    fail('deploy.name_taken', `worker called ${site.name}`);
  writeConfig(wrangler.configFile, site, existing ?? (await createDatabase(wrangler, site)));
  if (existing && !secrets && (await isForeign(wrangler, site)))
    fail('deploy.name_taken', `database called ${site.name}`);

  say('Applying migrations…');
  await migrate(wrangler, site);

  say(secrets ? 'Uploading the new version…' : 'Uploading…');
  // A new key would make all that the old one has sealed unreadable.
  const newKey = secrets?.includes('SECRET_KEY') ? undefined : randomBytes(32).toString('hex');
  await upload(wrangler, { SETUP_KEY_HASH: setupKeyHash, SECRET_KEY: newKey }, attended);
  return addressOf(wrangler, site);
}

/** Their names, or undefined if there is no such worker. Any other failure must not pass for that. */
async function listSecrets(wrangler: Wrangler): Promise<string[] | undefined> {
  const args = ['secret', 'list', '--format', 'json'];
  const ending = await wrangler.attempt(args);
  if (ending.ok) return (JSON.parse(ending.stdout) as { name: string }[]).map(({ name }) => name);
  return /Worker "[^"]+" not found\./.test(ending.stderr) ? undefined : failed(args, ending);
}

async function findDatabase(wrangler: Wrangler, site: Site): Promise<string | undefined> {
  const databases: { uuid: string; name: string }[] = JSON.parse(
    await wrangler.run(['d1', 'list', '--json']),
  );
  return databases.find(({ name }) => name === site.name)?.uuid;
}

async function createDatabase(wrangler: Wrangler, site: Site): Promise<string> {
  say(`Creating the database ${site.name}…`);
  await wrangler.run(['d1', 'create', site.name, '--update-config=false']);
  return (await findDatabase(wrangler, site)) ?? fail('deploy.failed', 'wrangler d1 create');
}

/** A run that was cut short leaves a database that is empty, or has had only Sluice's migrations. */
async function isForeign(wrangler: Wrangler, site: Site): Promise<boolean> {
  const tables = await selectNames(wrangler, site, "sqlite_master WHERE type = 'table'");
  if (tables.every((table) => CLOUDFLARES_TABLES.test(table))) return false;
  const applied = tables.includes('d1_migrations') ? await selectNames(wrangler, site, 'd1_migrations') : [];
  return applied.length === 0 || !areKnown(applied);
}

async function migrate(wrangler: Wrangler, site: Site): Promise<void> {
  await wrangler.run(['d1', 'migrations', 'apply', site.name, '--remote', '--force']);
  if (!areKnown(await selectNames(wrangler, site, 'd1_migrations'))) fail('storage.newer');
}

function areKnown(migrations: string[]): boolean {
  const known = readdirSync(inPackage(readWranglerConfig().d1_databases[0].migrations_dir));
  return migrations.every((migration) => known.includes(migration));
}

async function selectNames(wrangler: Wrangler, site: Site, from: string): Promise<string[]> {
  const query = ['d1', 'execute', site.name, '--remote', '--json', '--command', `SELECT name FROM ${from}`];
  const [{ results }]: [{ results: { name: string }[] }] = JSON.parse(await wrangler.run(query));
  return results.map(({ name }) => name);
}

/** Code and secrets go up as one version, so that neither is ever live without the other. */
async function upload(wrangler: Wrangler, secrets: object, attended: boolean): Promise<void> {
  const file = `${wrangler.configFile}.secrets.json`;
  writeFileSync(file, JSON.stringify(secrets), { mode: 0o600 });
  try {
    // A new account is asked here to choose its workers.dev name.
    await wrangler.run(['deploy', '--secrets-file', file], attended);
  } finally {
    rmSync(file);
  }
}

function addressOf(wrangler: Wrangler, { domain }: Site): string {
  if (domain) return `https://${domain}`;
  const { targets } = wrangler.records<{ targets?: string[] }>().find(({ type }) => type === 'deploy') ?? {};
  return targets?.find((target) => target.startsWith('https://')) ?? fail('deploy.no_address');
}
