import { Option } from 'commander';
import { RUNNER_ACCESS } from '../../../core/protocol/runner-access.ts';
import { collect, origin } from './options.ts';
import { command, program } from './root.ts';

const agents = () => import('../commands/agents.ts');
const settings = () => import('../commands/settings.ts');
const runners = () => import('../commands/runners.ts');

const agentCommands = program.command('agents').description('list, add and test agents');
agentCommands
  .command('list', { isDefault: true })
  .description('list agents, with their health and what they have spent')
  .option('--json', 'print one JSON value')
  .option('--runner <name>', "another runner's")
  .action(async (options) => (await agents()).list(options));
command('test <name>', 'ask it for one word, in the sandbox', agentCommands)
  .option('--runner <name>', "another runner's")
  .action(async (name, options) => (await agents()).test(name, options));
command('add <name> [command...]', 'add an agent to runner.yaml; a command follows --', agentCommands)
  .option('--kind <kind>', 'such as claude or acp (default: its name, or command)')
  .option('--path <file>', 'its program')
  .option('--model <id>', 'its model')
  .option('--base-url <url>', "its model's API")
  .option('--api-key-env <name>', "the name of the runner's variable that holds its key")
  .action(async (name, words, options) => (await settings()).addAgent(name, words, options));
command(
  'install <kind>',
  'show how to install a CLI and sign in, and offer to install it',
  agentCommands,
).action(async (kind, options) => (await settings()).installAgent(kind, options));
command('remove <name>', 'take it out of runner.yaml', agentCommands).action(async (name, options) =>
  (await settings()).removeAgent(name, options),
);

const runner = program.command('runner').description('pair, start and manage runners');
command('pair', 'pair this machine with a control plane', runner)
  .argument('<url>', 'its address', origin)
  .option('--name <name>', "what to call it (default: this machine's name)")
  .action(async (url, options) => (await import('../commands/pair.ts')).pair(url, options));
runner
  .command('start')
  .description('run the paired runner, in the foreground')
  .action(async () => (await import('../commands/runner-start.ts')).startRunner());
command('install', 'run the paired runner as a systemd or launchd user service', runner)
  .option('--remove', 'stop that service and remove it')
  .action(async (options) => (await import('../commands/runner-install.ts')).installRunner(options));
command('confirm <code>', 'confirm the code that a machine shows', runner).action(async (code, options) =>
  (await runners()).confirm(code, options),
);
command('list', 'list runners and their health', runner).action(async (options) =>
  (await runners()).list(options),
);
command('share <name>', 'show or change who may use a runner of yours', runner)
  .option('--with <person>', 'let them use it; may be repeated', collect)
  .option('--without <person>', 'take that back; may be repeated', collect)
  .addOption(new Option('--others <access>', 'what everyone else may do').choices(RUNNER_ACCESS))
  .action(async (name, options) => (await runners()).share(name, options));
command('drain <name>', 'give it no new task, and move its tasks elsewhere', runner).action(
  async (name, options) => (await runners()).drain(name, options),
);
command('undrain <name>', 'let it take tasks again', runner).action(async (name, options) =>
  (await runners()).undrain(name, options),
);
command('revoke <name>', 'disconnect it for good', runner).action(async (name, options) =>
  (await runners()).revoke(name, options),
);
