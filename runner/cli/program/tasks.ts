import { type Command, Option } from 'commander';
import { choice, collect, commaList, dollars, seconds, tokenCount, wholeNumber } from './options.ts';
import { command, following, program } from './root.ts';

const act = () => import('../commands/act.ts');
const inspect = () => import('../commands/inspect.ts');
const run = () => import('../commands/run.ts');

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
    .option('--attach <path>', 'a file, folder or archive for the agents to read; can be repeated', collect)
    .option('--dimensions <names>', 'review only these, with commas between', commaList)
    .option('--adversarial', 'also have an agent try to break the change');
}

program.commandsGroup('Tasks:');
starting('run <request>', 'start a task; "-" reads the request from standard input')
  .option('--base <ref>', 'where to start (default: the current branch)')
  .option('--workflow <name>', 'quick (the default), standard, full, or one from .sluice/workflows/')
  .option('--guided', 'stop at the spec and the plan too (the default for full, without --yes)')
  .option('--no-guided', 'stop only for blocking questions and the last gate')
  .option('--plan-only', 'stop at a plan that you can edit')
  .option('--from-plan <file>', 'start from this plan')
  .option('--review-items', 'in full, review each item before it is merged')
  .option('--after <id>', 'wait for that task, and start from its branch')
  .option('--dirty', 'start from your uncommitted work too')
  .option('--review', 'have agents review the change before you do')
  .option('--no-review', 'do not, whatever the repository says')
  .action(async (request, options) => (await run()).run(request, options));
starting('review [ref]', 'check and review a branch that a person wrote (default: the current one)')
  .option('--base <ref>', 'what it branched from (default: the main branch)')
  .action(async (head, options) => (await run()).review(head, options));
command('new <dir>', 'make a repository: blank, from a starter or from an archive')
  .option('--starter <name>', 'node, react, python, go, rust, or one from runner.yaml')
  .option('--archive <file>', 'a zip, tar or gzipped tar file')
  .action(async (folder, options) => (await import('../commands/new.ts')).newRepository(folder, options));
command('list [words...]', 'list tasks, those that need you first; with words, those that have them all')
  .option(
    '--status <names>',
    'queued, running, waiting, paused, done, failed or cancelled, with commas between',
    commaList,
  )
  .option('--repo <dir|url>', "only this repository's")
  .option('--agent <name>', "only this agent's")
  .option('--runner <name>', "only this runner's")
  .option('--archived', 'list the archived ones')
  .option('--limit <count>', 'how many', wholeNumber(1, 1_000_000), 100)
  .action(async (words, options) => (await import('../commands/list.ts')).list(words, options));
command('show <id>', 'show a task')
  .option('--plan', 'print its plan alone, as --from-plan takes it')
  .action(async (id, options) => (await inspect()).show(id, options));
command('wait <id>', 'follow a task until it ends or needs you').action(async (id, options) =>
  (await act()).wait(id, options),
);
command('logs <id>', 'print what agents and checks printed')
  .option('-f, --follow', 'go on until the task ends or needs you')
  .action(async (id, options) => (await import('../commands/logs.ts')).logs(id, options));
command('diff <id>', 'print the change').action(async (id, options) => (await inspect()).diff(id, options));
command('checks', "list a repository's checks")
  .option('--repo <dir>', 'the repository (default: the one around this folder)')
  .option('--save', 'write the detected ones to .sluice/config.yaml')
  .action(async (options) => (await import('../commands/checks.ts')).checks(options));
command('share <id>', 'make a read-only link to a task, for someone without an account')
  .option('--diff', 'include the diff')
  .option('--transcript', 'include the transcript, unless the task has had attachments')
  .option('--expires <time>', 'such as 30m, 12h or 90d (default: 7d)', seconds)
  .addOption(new Option('--preview', 'print what the link would show, and make none').conflicts('list'))
  .option('--list', "list the task's links")
  .addOption(
    new Option('--revoke', 'end all of them').conflicts(['preview', 'list', 'diff', 'transcript', 'expires']),
  )
  .action(async (id, options) => (await import('../commands/share.ts')).share(id, options));
command('receipt <id>', "print the signed receipt of a task's commit")
  .option('--markdown', 'print its facts as a report instead')
  .action(async (id, options) => (await import('../commands/receipt.ts')).receipt(id, options));
command('verify <file>', 'check a receipt against a repository, offline')
  .option('--repo <dir>', 'the repository (default: the one around this folder)')
  .option('--key <key>', 'accept only this signing key')
  .action(async (file, options) => (await import('../commands/verify.ts')).verify(file, options));
