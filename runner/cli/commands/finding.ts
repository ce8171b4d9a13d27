import type { NewTask, Task } from '../../../core/protocol/api.ts';
import { followUpRequest } from '../../../core/protocol/follow-up.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { connect, taskPath } from '../client.ts';
import { follow, type Output, printTask } from '../follow.ts';

const RULINGS = new Map([
  ['dismiss', 'dismissed'],
  ['accept', 'accepted-risk'],
  ['reopen', 'open'],
]);

export async function actOnFinding(
  id: string,
  finding: string,
  action: string,
  output: Output,
): Promise<void> {
  const client = await connect();
  if (action !== 'follow-up') {
    const ruling =
      RULINGS.get(action) ?? fail('request.invalid', 'give dismiss, accept, reopen or follow-up');
    return printTask(await client.post(taskPath(id, 'rule'), { finding, ruling }), output);
  }
  const { review, repo, runner, base } = await client.get<Task>(`${taskPath(id)}?look=false`);
  const found =
    review?.findings.find((each) => each.id === finding.toUpperCase()) ?? fail('finding.unknown', finding);
  const wanted: NewTask = { request: followUpRequest(found), repo, runner, base: base.name };
  await follow(client, await client.post('/api/tasks', wanted), output);
}
