import { command, program } from './root.ts';

const load = () => import('../commands/workflow.ts');
const REPO = ['--repo <dir>', 'the repository (default: the one around this folder)'] as const;

program.commandsGroup('Tasks:');
const workflow = program.command('workflow').description('list, check and show workflows');
command('list', 'list the built-in workflows and those of the repository', workflow)
  .option(...REPO)
  .action(async (options) => (await load()).list(options));
command('check [name|file]', "find the faults in one of the repository's workflows, or in all", workflow)
  .option(...REPO)
  .action(async (named, options) => (await load()).check(named, options));
command('show <name|file>', "print a workflow's steps", workflow)
  .option(...REPO)
  .action(async (named, options) => (await load()).show(named, options));
command('schema', "print the JSON Schema of a workflow's file, for editors", workflow).action(async () =>
  (await load()).schema(),
);
