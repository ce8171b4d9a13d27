import { Argument, Option } from 'commander';
import { ROLES, SCOPES } from '../../../core/protocol/roles.ts';
import { commaList, origin, wholeNumber } from './options.ts';
import { command, program } from './root.ts';

const login = () => import('../commands/login.ts');
const people = () => import('../commands/people.ts');
const tokens = () => import('../commands/tokens.ts');

program.commandsGroup('People:');
command('login', 'make every command work against a remote control plane')
  .argument('<url>', 'its address', origin)
  .option('--with-token', 'read an API token from standard input, in place of a code to confirm')
  .option('--no-open', 'do not open a browser')
  .action(async (url, options) => (await login()).login(url, options));
command('logout', 'sign out of it, and go back to the local service').action(async (options) =>
  (await login()).logout(options),
);
command('whoami', 'show who you are, and where commands go').action(async (options) =>
  (await login()).whoami(options),
);

const group = program.command('people').description('list, invite and remove people');
group
  .command('list', { isDefault: true })
  .description('list people and open invitations')
  .option('--json', 'print one JSON value')
  .action(async (options) => (await people()).list(options));
command('invite <name>', 'make a link that lets one person join', group)
  .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('member'))
  .action(async (name, options) => (await people()).invite(name, options));
command('uninvite <name>', 'withdraw an invitation', group).action(async (name, options) =>
  (await people()).uninvite(name, options),
);
command('role <name>', "change a person's role", group)
  .addArgument(new Argument('<role>').choices(ROLES))
  .action(async (name, role, options) => (await people()).setRole(name, role, options));
command('reset <name>', 'revoke all their credentials, and make a link that lets them back in', group)
  .option('--yes', 'do not ask')
  .action(async (name, options) => (await people()).reset(name, options));
command('remove <name>', 'remove a person, with all their credentials', group)
  .option('--yes', 'do not ask')
  .action(async (name, options) => (await people()).remove(name, options));

const token = program
  .command('token')
  .description('list and revoke your devices and tokens, and make new ones');
command('list', 'list your devices and tokens', token).action(async (options) =>
  (await tokens()).list(options),
);
command('create <name>', 'make a token for a script', token)
  .option('--scope <list>', `what it may do, of ${SCOPES.join(', ')} (default: read)`, commaList)
  .option('--days <number>', 'how long it lasts (default: 90)', wholeNumber(1, 3650))
  .addOption(new Option('--no-expiry', 'let it last until it is revoked').conflicts('days'))
  .action(async (name, options) => (await tokens()).create(name, options));
command('revoke <id>', 'revoke a device or a token', token).action(async (id, options) =>
  (await tokens()).revoke(id, options),
);
command('recovery', 'make a code that signs you in if you lose every device', token).action(async (options) =>
  (await tokens()).recoveryCode(options),
);

command('audit', 'show who did what, newest first')
  .option('--person <name>', 'only what this person did')
  .option('--limit <number>', 'how many entries', wholeNumber(1, 200), 50)
  .option('--before <id>', 'only entries older than this one', wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .action(async (options) => (await people()).audit(options));
