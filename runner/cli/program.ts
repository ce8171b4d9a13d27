import { Command } from 'commander';
import { fail } from '../../core/protocol/reasons.ts';
import manifest from '../../package.json' with { type: 'json' };
import { choice, collect, commaList, dollars, origin, tokenCount, wholeNumber } from './options.ts';

// Each command's code is loaded only when it runs, which keeps every other command quick.
const act = () => import('./commands/act.ts');
const access = () => import('./commands/access.ts');
const agents = () => import('./commands/agents.ts');
const settings = () => import('./commands/settings.ts');
const backups = () => import('./commands/backup.ts');
const inspect = () => import('./commands/inspect.ts');
const runners = () => import('./commands/runners.ts');
const service = () => import('./commands/service.ts');
const trust = () => import('./commands/trust.ts');
const run = () => import('./commands/run.ts');

export const program = new Command('sluice')
  .description('Takes a request for a code change to a checked, approved commit.')
  .version(manifest.version)
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 failed or cancelled, 2 wrong usage or refused, 3 waiting or paused.',
  );

function command(usage: string, description: string, parent = program): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print one JSON value, and never ask');
}

function following(usage: string, description: string): Command {
  return command(usage, description).option('--detach', 'return at once, without following the task');
}

/** A command that posts its own name and options to a task, and then follows it. */
function action(name: string, description: string): Command {
  return following(`${name} <id>`, description).action(async (id, options) =>
    (await act()).actAndFollow(name, id, options),
  );
}

function starting(usage: string, description: string): Command {
  return following(usage, description)
    .option('--repo <dir|url>', 'the repository (default: the one around this folder)')
    .option('--agent <name>', 'the agent (default: the first that is ready)', collect)
    .option('--model <id>', "the agent's model")
    .option('--effort <level>', 'low, medium, high or max')
    .option(
      '--for <role=agent[,model[,effort]]>',
      'a pick for write, review or one step; can be repeated',
      choice,
    )
    .option('--remember', "make these picks the runner's default")
    .option('--budget <usd>', 'pause the task when it has cost this much', dollars)
    .option('--budget-tokens <count>', 'pause it when it has used this many tokens', tokenCount)
    .option('--runner <name>', "a runner's name or label (default: this machine's)")
    .option('--priority <level>', 'low, normal or high: its place in the queue')
    .option('--yes', 'approve without asking, if the checks pass and there is no warning')
    .option('--must-pass <check>', "also fix this check's old failures; can be repeated", collect)
    .option('--dimensions <names>', 'review only these, with commas between', commaList)
    .option('--adversarial', 'also have an agent try to break the change');
}

program.commandsGroup('Tasks:');
starting('run <request>', 'start a task; "-" reads the request from standard input')
  .option('--base <ref>', 'where to start (default: the current branch)')
  .option('--workflow <name>', 'the workflow (default: quick)')
  .option('--dirty', 'start from your uncommitted work too')
  .option('--review', 'have agents review the change before you do')
  .option('--no-review', 'do not, whatever the repository says')
  .action(async (request, options) => (await run()).run(request, options));
starting('review [ref]', 'check and review a branch that a person wrote (default: the current one)')
  .option('--base <ref>', 'what it branched from (default: the main branch)')
  .action(async (head = 'HEAD', options) =>
    (await run()).run(`Review ${head}, and fix what is confirmed`, { ...options, workflow: 'review', head }),
  );
command('new <dir>', 'make a repository: blank, from a starter or from an archive')
  .option('--starter <name>', 'node, react, python, go, rust, or one from runner.yaml')
  .option('--archive <file>', 'a zip, tar or gzipped tar file')
  .action(async (folder, options) => (await import('./commands/new.ts')).newRepository(folder, options));
command('list', 'list tasks, those that need you first')
  .option('--archived', 'list the archived ones')
  .option('--limit <count>', 'how many', wholeNumber(1, 1_000_000), 100)
  .action(async (options) => (await inspect()).list(options));
command('show <id>', 'show a task').action(async (id, options) => (await inspect()).show(id, options));
command('wait <id>', 'follow a task until it ends or needs you').action(async (id, options) =>
  (await act()).wait(id, options),
);
command('logs <id>', 'print what agents and checks printed')
  .option('-f, --follow', 'go on until the task ends or needs you')
  .action(async (id, options) => (await import('./commands/logs.ts')).logs(id, options));
command('diff <id>', 'print the change').action(async (id, options) => (await inspect()).diff(id, options));
command('checks', "list a repository's checks")
  .option('--repo <dir>', 'the repository (default: the one around this folder)')
  .option('--save', 'write the detected ones to .sluice/config.yaml')
  .action(async (options) => (await import('./commands/checks.ts')).checks(options));
command('receipt <id>', "print the signed receipt of a task's commit")
  .option('--markdown', 'print its facts as a report instead')
  .action(async (id, options) => (await import('./commands/receipt.ts')).receipt(id, options));
command('verify <file>', 'check a receipt against a repository, offline')
  .option('--repo <dir>', 'the repository (default: the one around this folder)')
  .option('--key <key>', 'accept only this signing key')
  .action(async (file, options) => (await import('./commands/verify.ts')).verify(file, options));

program.commandsGroup('Decisions:');
action('approve', 'commit the change on a new branch').option(
  '--tree <hash>',
  'the tree that you approve (default: the one you last saw)',
);
action('reject', 'send the change back for another round').requiredOption(
  '-m, --message <text>',
  'what should change',
);
following('answer <id> [field=value...]', "answer a task's question or escalation")
  .option('--answers <file>', 'read the answers from JSON; "-" is standard input')
  .option('--form <form>', 'the form that they are for (default: the open one)')
  .action(async (id, pairs, options) => (await import('./commands/answer.ts')).answer(id, pairs, options));
following('finding <id> <finding> <action>', 'dismiss, accept, reopen or follow-up a finding').action(
  async (id, finding, verb, options) =>
    (await import('./commands/finding.ts')).actOnFinding(id, finding, verb, options),
);
command('steer <id> <text>', 'say something to the agent while it works')
  .option('--interrupt', 'stop it now, and have it go on with this')
  .action(async (id, text, { interrupt, ...options }) =>
    (await act()).act('steer', id, options, { text, interrupt }),
  );
following('follow-up <id> <text>', 'ask more of a task that is done').action(async (id, text, options) =>
  (await act()).actAndFollow('follow-up', id, { ...options, text }),
);
following('budget [id]', "set a task's budget, or this runner's")
  .option('--usd <amount>', 'in dollars', dollars)
  .option('--tokens <count>', 'in tokens', tokenCount)
  .option('--day', "this runner's, for each day")
  .option('--month', "this runner's, for each month")
  .action(async (id, { json, detach, day, month, ...budget }) => {
    if ([id, day, month].filter(Boolean).length !== 1 || Object.keys(budget).length === 0)
      fail('request.invalid', 'give one of a task, --day and --month, with --usd or --tokens');
    if (id) await (await act()).actAndFollow('budget', id, { json, detach, ...budget });
    else (await settings()).setRunnerBudget(day ? 'day' : 'month', budget, { json });
  });
action('merge', 'fast-forward the base to the approved commit');
action('push', "push the task's branch to the repository's origin");
action('retry', 'run the failed step again, or go back to an earlier one').option(
  '--from <step>',
  'the step to go back to',
);
action('skip', 'go on without an optional step').option('--step <name>', 'which one, if there are several');
action('move', 'take a task to another runner').option(
  '--to <runner>',
  'its name or label (default: any that can take it)',
);
following('resume [id]', 'go on with a paused task')
  .option('--all', 'every task that a person paused')
  .action(async (id, options) => (await act()).pauseOrResume('resume', id, options));
command('pause [id]', 'stop a task for now, keeping its work')
  .option('--all', 'every task that is running or queued')
  .action(async (id, options) => (await act()).pauseOrResume('pause', id, options));
command('priority <id> <level>', "set a task's place in its runner's queue: low, normal or high").action(
  async (id, priority, options) => (await act()).act('prioritize', id, options, { priority }),
);
command('archive <id>', 'take an ended task out of the list')
  .option('--undo', 'put it back')
  .action(async (id, options) => (await act()).act(options.undo ? 'unarchive' : 'archive', id, options));
command('delete <id>', 'delete an ended task for good; its branch stays').action(async (id, options) =>
  (await act()).remove(id, options),
);
command('cancel <id>', 'stop a task').action(async (id, options) => (await act()).act('cancel', id, options));

program.commandsGroup('The service:');
program
  .command('up')
  .description('run the control plane and the runner, in the foreground')
  .option('--port <number>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535))
  .option('--no-open', 'do not open a browser')
  .option('--public-url <url>', 'the address of your tunnel to this port', origin)
  .action(async (options) => (await import('./commands/up.ts')).up(options));
command('down', 'stop the service').action(async (options) => (await service()).down(options));
command('open', 'open the dashboard, signed in').action(async (options) => (await service()).open(options));
command('doctor', 'check this machine').action(async (options) =>
  (await import('./commands/doctor.ts')).doctor(options),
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
  .action(async (url, options) => (await import('./commands/pair.ts')).pair(url, options));
runner
  .command('start')
  .description('run the paired runner, in the foreground')
  .action(async () => (await import('./commands/runner-start.ts')).startRunner());
command('install', 'run the paired runner as a systemd or launchd user service', runner)
  .option('--remove', 'stop that service and remove it')
  .action(async (options) => (await import('./commands/runner-install.ts')).installRunner(options));
command('confirm <code>', 'confirm the code that a machine shows', runner).action(async (code, options) =>
  (await runners()).confirm(code, options),
);
command('list', 'list runners and their health', runner).action(async (options) =>
  (await runners()).list(options),
);
command('drain <name>', 'give it no new task, and move its tasks elsewhere', runner).action(
  async (name, options) => (await runners()).drain(name, options),
);
command('undrain <name>', 'let it take tasks again', runner).action(async (name, options) =>
  (await runners()).undrain(name, options),
);
command('revoke <name>', 'disconnect it for good', runner).action(async (name, options) =>
  (await runners()).revoke(name, options),
);

const token = program.command('token').description('list, create and revoke tokens');
command('list', 'list your tokens', token).action(async (options) => (await access()).listTokens(options));
command('create <name>', 'make a token for a script', token).action(async (name, options) =>
  (await access()).createToken(name, options),
);
command('revoke <id>', 'revoke a token', token).action(async (id, options) =>
  (await access()).revokeToken(id, options),
);
