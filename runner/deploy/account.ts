import { isCancel, select } from '@clack/prompts';
import { fail } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';
import { failed, type Wrangler } from './wrangler.ts';

interface Account {
  id: string;
  name: string;
}

/** Undefined while nobody is logged in. */
async function listAccounts(wrangler: Wrangler): Promise<Account[] | undefined> {
  const args = ['whoami', '--json'];
  const ending = await wrangler.attempt(args);
  if (ending.ok) return (JSON.parse(ending.stdout) as { accounts: Account[] }).accounts;
  return /"loggedIn":\s*false/.test(ending.stdout + ending.stderr) ? undefined : failed(args, ending);
}

/** The id of the account to deploy to. An `attended` run logs in and asks where it has to. */
export async function chooseAccount(
  wrangler: Wrangler,
  wanted: string | undefined,
  attended: boolean,
): Promise<string> {
  let accounts = await listAccounts(wrangler);
  if (!accounts && attended) {
    await wrangler.run(['login'], true);
    accounts = await listAccounts(wrangler);
  }
  if (!accounts) fail('deploy.logged_out');

  const fitting = accounts.filter(({ id, name }) => !wanted || id === wanted || name === wanted);
  if (fitting.length === 1 && fitting[0]) return fitting[0].id;
  if (fitting.length > 1 && attended) {
    const options = fitting.map(({ id, name }) => ({ value: id, label: reveal(name), hint: id }));
    const chosen = await select({ message: 'Which Cloudflare account?', options });
    if (!isCancel(chosen)) return chosen;
  }
  return fail('deploy.which_account', '', accounts.map(({ id, name }) => `${id}  ${name}`).join('\n'));
}
