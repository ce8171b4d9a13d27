import { CommanderError } from 'commander';
import { failure } from '../../core/protocol/reasons.ts';
import { explain } from '../support/explain.ts';
import { program } from './program/root.ts';
// In the order of the help. Each loads a command's code only when it runs, which keeps every other command quick.
import './program/tasks.ts';
import './program/attachments.ts';
import './program/workflows.ts';
import './program/decisions.ts';
import './program/service.ts';
import './program/machines.ts';
import './program/people.ts';
import { describeFailure, printJson, say } from './terminal.ts';

const REFUSED = 2;

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', () => process.exit());

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own words by now.
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;

  const reason = isUsage ? failure('request.invalid', error.message.replace(/^error: /, '')) : explain(error);
  if (!isUsage) say(...describeFailure(reason));
  if (process.argv.includes('--json')) printJson({ error: reason });
  process.exitCode = REFUSED;
});
