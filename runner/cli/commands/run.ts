import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { NewTask, Task } from '../../../core/protocol/api.ts';
import { askUntilDone } from '../../../core/protocol/ask-until-done.ts';
import { ATTACHMENT_LIMITS } from '../../../core/protocol/constants.ts';
import { fail, failureOf } from '../../../core/protocol/reasons.ts';
import type { Source } from '../../../core/protocol/send-attachment.ts';
import { allowOnTrial } from '../../config/allowed.ts';
import { Git } from '../../git/git.ts';
import { isAddress, nameRepository } from '../../git/locate.ts';
import { connectOrStart } from '../autostart.ts';
import { openInBrowser, signInLink } from '../browser.ts';
import type { Client } from '../client.ts';
import { follow, type Output } from '../follow.ts';
import { readInput } from '../read-input.ts';
import { openSource } from '../sources.ts';
import { canAsk, say, styled } from '../terminal.ts';
import { findThisRunner } from '../this-runner.ts';
import { upload } from '../upload.ts';

type RunOptions = Output &
  Omit<NewTask, 'request' | 'repo' | 'agent' | 'budget'> & {
    repo?: string;
    agent?: string[];
    for?: NewTask['choices'];
    budget?: number;
    budgetTokens?: number;
    fromPlan?: string;
    attach?: string[];
  };

export async function run(
  typed: string,
  {
    json,
    detach,
    repo: folder,
    agent = [],
    runner: named,
    for: choices,
    budget: usd,
    budgetTokens: tokens,
    fromPlan,
    attach = [],
    ...rest
  }: RunOptions,
): Promise<void> {
  const request = typed === '-' ? await text(process.stdin) : typed;
  if (request.trim() === '') fail('request.empty');
  if (agent.length > 1) fail('request.invalid', 'a task takes one agent');
  if (attach.length > ATTACHMENT_LIMITS.count) fail('attachment.too_many', String(ATTACHMENT_LIMITS.count));
  const sources = await Promise.all(attach.map(openSource));
  const here = await findThisRunner();
  const runner = named ?? here;
  const isHere = here !== undefined && runner === here;
  // On another runner, a folder is one of that machine's.
  const isElsewhere = !isHere && !isAddress(folder ?? '.');
  const root = isElsewhere ? resolve(folder ?? '.') : await nameRepository(folder ?? '.', resolve);
  // Only a folder that is named narrows the task.
  const repo = folder && !isAddress(folder) ? resolve(folder) : root;

  const client = await connectOrStart();
  const wanted: NewTask = {
    ...((fromPlan || rest.planOnly) && { workflow: 'standard' }),
    ...rest,
    request,
    plan: fromPlan && (await readInput(fromPlan)),
    repo,
    runner,
    agent: agent[0],
    choices,
    budget: { usd, tokens },
  };
  const create = (): Promise<Task> => createTask(client, wanted, sources);
  const created = isHere ? allowOnTrial(root, create) : create();
  const task = await (named
    ? created
    : created.catch((refusal) => tryGpuRunner(client, wanted, sources, refusal)));
  if (!json && !detach) say(styled('dim', `Task ${task.id}: ${task.url}`));
  await follow(client, task, { json, detach });
}

export async function review(named: string | undefined, options: RunOptions): Promise<void> {
  const current = async () =>
    String((await Git.asUser(options.repo ?? '.').attempt(['branch', '--show-current'])).stdout).trim();
  const head = named ?? ((await current()) || 'HEAD');
  return run(`Review ${head}, and fix what is confirmed`, { ...options, workflow: 'review', head });
}

/** A repository that needs a GPU goes to a runner that has one. If there is none, the first refusal stands. */
async function tryGpuRunner(
  client: Client,
  wanted: NewTask,
  sources: Source[],
  refusal: unknown,
): Promise<Task> {
  if (failureOf(refusal).code !== 'runner.no_gpu') throw refusal;
  return createTask(client, { ...wanted, runner: 'gpu' }, sources).catch((error) => {
    throw failureOf(error).code === 'runner.unknown' ? refusal : error;
  });
}

/** With attachments, it first asks which runner would take the task, so that nothing is uploaded in vain. */
async function createTask(client: Client, wanted: NewTask, sources: Source[]): Promise<Task> {
  const postOnceFetched = <T>(path: string, body: NewTask): Promise<T> =>
    askUntilDone(() => client.post(path, body), say);
  if (sources.length === 0) return postOnceFetched('/api/tasks', wanted);
  const { runner } = await postOnceFetched<{ runner: string }>('/api/admission', wanted);
  const attachments = await upload(client, { runner }, sources);
  return postOnceFetched('/api/tasks', { ...wanted, runner, attachments });
}

export async function demo(options: Output & { open: boolean }): Promise<void> {
  const client = await connectOrStart();
  const task = await client.post<Task>('/api/demo');
  if (!options.json) {
    const link = await signInLink(client, `/tasks/${task.id}`);
    say(
      'This demo is scripted: a fixed script stands in for the model, and all else is real.',
      `Watch it at ${link}`,
    );
    if (options.open && canAsk()) openInBrowser(link);
  }
  await follow(client, task, options);
}
