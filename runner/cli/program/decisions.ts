import type { Command } from 'commander';
import { fail } from '../../../core/protocol/reasons.ts';
import { dollars, lineComment, tokenCount } from './options.ts';
import { command, following, program } from './root.ts';

const act = () => import('../commands/act.ts');
const settings = () => import('../commands/settings.ts');

/** A command that posts its own name and options to a task, and then follows it. */
function action(name: string, description: string): Command {
  return following(`${name} <id>`, description).action(async (id, options) =>
    (await act()).actAndFollow(name, id, options),
  );
}

program.commandsGroup('Decisions:');
action('approve', 'commit the change on a new branch')
  .option('--tree <hash>', 'the tree that you approve (default: the one you last saw)')
  .option('--commit-message <text>', "the commit's message (default: made from the request)")
  .option('--branch <name>', 'the new branch, under sluice/ (default: made from the title)');
following('reject <id>', 'send the change back for another round')
  .option('-m, --message <text>', 'what should change')
  .option('--comment <file:line:text>', 'a comment on one line; can be repeated', lineComment)
  .action(async (id, { comment: comments, ...options }) => {
    if (options.message === undefined && !comments) fail('request.invalid', 'give --message or --comment');
    await (await act()).actAndFollow('reject', id, { ...options, comments });
  });
following('answer <id> [field=value...]', "answer a task's question or escalation")
  .option('--answers <file>', 'read the answers from YAML or JSON; "-" is standard input')
  .option('--edit', 'write them in $EDITOR')
  .option('--form <form>', 'the form that they are for (default: the open one)')
  .action(async (id, pairs, options) => (await import('../commands/answer.ts')).answer(id, pairs, options));
following('suggest <id>', "show the suggested answers to a task's questions")
  .option('--retry <field>', 'ask for a new one for this question')
  .action(async (id, options) => (await import('../commands/suggest.ts')).suggest(id, options));
following('finding <id> <finding> <action>', 'dismiss, accept, reopen or follow-up a finding').action(
  async (id, finding, verb, options) =>
    (await import('../commands/finding.ts')).actOnFinding(id, finding, verb, options),
);
command('steer <id> <text>', 'say something to the agent while it works')
  .option('--interrupt', 'stop it now, and have it go on with this')
  .action(async (id, text, { interrupt, ...options }) =>
    (await act()).act('steer', id, options, { text, interrupt }),
  );
following('signal <id> <name> [value]', 'let a workflow that waits for this signal go on').action(
  async (id, name, value, options) => (await act()).actAndFollow('signal', id, { ...options, name, value }),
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
