import { mkdtempSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Pairing } from '../../../core/protocol/api.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { readPairing, writePairing } from '../../daemon/pairing.ts';
import { chooseAccount } from '../../deploy/account.ts';
import { claim } from '../../deploy/claim.ts';
import { type Site, writeConfig } from '../../deploy/config.ts';
import { publish } from '../../deploy/publish.ts';
import { findWrangler, Wrangler } from '../../deploy/wrangler.ts';
import { inHome } from '../../home.ts';
import { readJson, writeWhole } from '../../support/files.ts';
import { newSecret } from '../../support/new-secret.ts';
import { readWranglerConfig } from '../../wrangler-config.ts';
import { agrees } from '../ask.ts';
import { Client } from '../client.ts';
import type { Output } from '../follow.ts';
import { saveLogin } from '../login.ts';
import { canAsk, print, printJson, say, styled } from '../terminal.ts';

interface Options extends Output, Partial<Site> {
  dryRun?: boolean;
  pair?: boolean;
  takeDomain?: boolean;
}

export async function deploy(options: Options): Promise<void> {
  const program = await findWrangler();
  const folder = mkdtempSync(join(tmpdir(), 'sluice-deploy-'));
  try {
    const [wrangler, site] = [new Wrangler(program, folder), siteFor(options)];
    writeConfig(wrangler.configFile, { name: site.name, domain: site.domain });
    await (options.dryRun ? rehearse : goLive)(wrangler, site, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function goLive(wrangler: Wrangler, site: Site, options: Options): Promise<void> {
  const attended = canAsk() && !options.json;
  if (!options.takeDomain) await confirmDomain(site, attended);
  site.account = await chooseAccount(wrangler, site.account, attended);
  const setupKey = newSecret();
  const url = await publish(wrangler, site, { setupKeyHash: setupKey.hash, attended });
  writeWhole(siteFile(), JSON.stringify(site));

  say(`Waiting for ${url} to answer…`);
  const { cli, link } = await claim(url, setupKey.secret);
  if (!options.json)
    print(['Sluice is deployed at ', styled('bold', url)], `Sign in once, within 15 minutes: ${link}`);

  const client = new Client({ url, token: cli });
  const pairs = options.pair ?? (attended && (await offerPairing(url)));
  if (pairs) {
    await pairThisMachine(client);
    saveLogin({ url, token: cli });
  } else await client.post('/api/sign-out');

  const paired = readPairing()?.url === url;
  if (options.json) printJson({ url, link, paired });
  else if (pairs)
    print(
      'Paired and logged in. Allow a repository with `sluice allow DIR`, then run `sluice runner start` or `sluice runner install`.',
    );
  else if (!paired) print(`To run tasks on a machine, run \`sluice runner pair ${url}\` there.`);
}

function siteFile(): string {
  return inHome('deployment.json');
}

/** A plain `sluice deploy` upgrades the site that this machine deployed last. */
function siteFor({ name, account, domain }: Options): Site {
  const remembered = readJson<Site>(siteFile());
  const last = !name || name === remembered?.name ? remembered : undefined;
  return {
    name: name ?? last?.name ?? readWranglerConfig().name,
    account: account ?? process.env.CLOUDFLARE_ACCOUNT_ID ?? last?.account,
    domain: domain ?? last?.domain,
  };
}

/** Unless it can ask, wrangler replaces whatever has the name. It has no way to only look, so every new name needs a yes. */
async function confirmDomain({ name, domain }: Site, attended: boolean): Promise<void> {
  const last = readJson<Site>(siteFile());
  if (!domain || (domain === last?.domain && name === last.name)) return;
  const question = `Point ${domain} at Sluice, in place of any DNS record or worker that has the name?`;
  if (!attended || !(await agrees(question, false))) fail('deploy.domain_unconfirmed', domain);
}

async function rehearse(wrangler: Wrangler, { name }: Site, { json }: Output): Promise<void> {
  const report = await wrangler.run(['deploy', '--dry-run']);
  if (json) return printJson({ name, report });
  print(
    report.trim(),
    `Nothing was sent. A real run creates or upgrades the worker and the database ${name}.`,
  );
}

async function offerPairing(url: string): Promise<boolean> {
  const current = readPairing()?.url;
  const instead = current ? `, in place of ${current}` : '';
  return (
    current !== url && agrees(`Pair this machine, so that its agents and commands work there${instead}?`)
  );
}

async function pairThisMachine(client: Client): Promise<void> {
  const { secret, hash } = newSecret();
  const { code } = await client.post<Pairing>('/api/pairings', { name: hostname(), hash });
  await client.post(`/api/pairings/${code}/confirm`);
  writePairing({ url: client.url, token: secret });
}
