import type { Task } from '../../../core/protocol/api.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { type Client, connect, taskPath } from '../client.ts';
import { describeDiff, describeStep, describeTask } from '../describe.ts';
import type { Output } from '../follow.ts';
import { print, printJson, render, say, styled } from '../terminal.ts';

export async function show(id: string, { json, plan }: Output & { plan?: boolean }): Promise<void> {
  const task = await (await connect()).get<Task>(taskPath(id) + (plan ? '?look=false' : ''));
  const shown = plan && (task.plan ?? fail('request.invalid', `task ${id} has no plan`));
  if (json) printJson(shown || task);
  else if (shown) print(shown.text.trimEnd());
  else print(...describeTask(task), '', styled('bold', 'Steps'), ...task.steps.map(describeStep));
}

export async function diff(id: string, { json }: Output): Promise<void> {
  const client = await connect();
  const task = await client.get<Task>(taskPath(id));
  if (json)
    printJson({ tree: task.tree, diff: await diffOf(client, task), cut: task.change?.diffCut ?? false });
  else await printDiff(client, task);
}

async function diffOf(client: Client, { id, tree, change }: Task): Promise<string> {
  return change ? client.send('GET', taskPath(id, `diff?tree=${tree}`)) : '';
}

export async function printDiff(client: Client, task: Task): Promise<void> {
  const text = await diffOf(client, task);
  if (!text) say('The task has changed nothing yet.');
  // In a pipe, a line's carriage return stays, so that the patch still applies.
  else if (!process.stdout.isTTY)
    process.stdout.write(
      text
        .split('\r\n')
        .map((part) => render(part, {}))
        .join('\r\n'),
    );
  else
    process.stdout.write(
      `${describeDiff(text)
        .map((line) => render(line, process.stdout))
        .join('\n')}\n`,
    );
  if (task.change?.diffCut) say(styled('yellow', 'The diff is too large to store, and stops here.'));
}
