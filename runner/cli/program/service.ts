import { hostName, origin, wholeNumber, workerName } from './options.ts';
import { command, following, program } from './root.ts';

const act = () => import('../commands/act.ts');
const access = () => import('../commands/access.ts');
const settings = () => import('../commands/settings.ts');
const backups = () => import('../commands/backup.ts');
const service = () => import('../commands/service.ts');
const trust = () => import('../commands/trust.ts');
const run = () => import('../commands/run.ts');

program.commandsGroup('The service:');
program
  .command('up')
  .description('run the control plane and the runner, in the foreground')
  .option('--port <number>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535))
  .option('--no-open', 'do not open a browser')
  .option('--public-url <url>', 'the address of your tunnel to this port', origin)
  .action(async (options) => (await import('../commands/up.ts')).up(options));
command('down', 'stop the service').action(async (options) => (await service()).down(options));
command('open', 'open the dashboard, signed in')
  .option('--phone', 'show a QR code that signs a phone in')
  .action(async (options) =>
    options.phone
      ? (await import('../commands/phone.ts')).openOnPhone(options)
      : (await service()).open(options),
  );
command('deploy', 'put the control plane on your Cloudflare account, or upgrade it there')
  .option('--name <name>', 'the name of the worker and its database (default: sluice)', workerName)
  .option('--account <id|name>', 'the Cloudflare account, if you have several')
  .option('--domain <host>', 'a host name in one of your zones, in place of workers.dev', hostName)
  .option('--take-domain', 'replace any DNS record or worker that has that host name, without asking')
  .option('--pair', 'pair this machine and log in there, without asking')
  .option('--no-pair', 'do not offer to')
  .option('--dry-run', 'check the upload, and send nothing')
  .action(async (options) => (await import('../commands/deploy.ts')).deploy(options));
command('doctor', 'check this machine').action(async (options) =>
  (await import('../commands/doctor.ts')).doctor(options),
);
following('demo', 'run a scripted task on a sample repository; needs no model')
  .option('--no-open', 'do not open a browser')
  .action(async (options) => (await run()).demo(options));
command('allow [dir]', 'let the runner work on a repository, or list those it may')
  .option('--remove', 'take it off the list')
  .action(async (folder, options) => (await access()).allowFolder(folder, options));
command('trust [dir]', "let a repository's agent hooks and MCP servers run, as they are now")
  .option('--remove', 'turn them off again')
  .action(async (folder = '.', options) => (await trust()).trust(folder, options));
command('consent <id>', 'pass your variables and files to a setup that this task changed').action(
  async (id, options) => (await trust()).consent(id, options),
);

command('backup <file>', 'save tasks, unfinished work and settings to one new file').action(
  async (file, options) => (await backups()).backup(file, options),
);
command('restore <file>', 'bring a backup back, and set the present data aside').action(
  async (file, options) => (await backups()).restore(file, options),
);
command('reindex', 'rebuild the task list from the tasks themselves').action(async (options) =>
  (await act()).reindex(options),
);

command('prices', 'fetch the newest model prices and exchange rates').action(async (options) =>
  (await settings()).prices(options),
);
