import { randomUUID } from 'node:crypto';
import { askUntilDone } from '../../../core/protocol/ask-until-done.ts';
import type { AgentHealth, QueryResult } from '../../../core/protocol/queries.ts';
import { describeAllowance, describeSpending } from '../../../core/protocol/spending.ts';
import { connectOrStart } from '../autostart.ts';
import type { Output } from '../follow.ts';
import { describeFailure, type Line, oneLine, print, printJson, say, styled } from '../terminal.ts';
import { thisRunner } from '../this-runner.ts';

type Options = Output & { runner?: string };

async function agentsPath(runner: string | undefined): Promise<string> {
  return `/api/runners/${encodeURIComponent(runner ?? (await thisRunner()))}/agents`;
}

function describeAgent(agent: AgentHealth): Line[] {
  const { name, kind, version, model, subscription, problem, allowances, carried, leftOut } = agent;
  const facts = [kind, version, model, subscription && 'subscription', ...allowances.map(describeAllowance)];
  const remedy = { 'agent.not_found': agent.install, 'agent.not_signed_in': agent.signIn }[
    String(problem?.code)
  ];
  const notes = [
    remedy,
    carried.length > 0 && `Brings your ${carried.join(', ')}`,
    leftOut.length > 0 && `Leaves out your ${leftOut.join(', ')}`,
  ];
  return [
    [
      styled(problem ? 'red' : 'green', problem ? '✗ ' : '✓ '),
      oneLine(name),
      styled('dim', `  ${oneLine(facts.filter(Boolean).join(', '))}`),
    ],
    ...(problem ? describeFailure(problem).map((line) => ['  ', line].flat()) : []),
    ...notes.flatMap((note) => (note ? [styled('dim', `  ${oneLine(note)}`)] : [])),
  ];
}

export async function list({ runner, json }: Options): Promise<void> {
  const found = await (await connectOrStart()).get<QueryResult<'agents@1'>>(await agentsPath(runner));
  if (json) return printJson(found);
  if (found.agents.length === 0)
    say('No coding agent is installed. Get one with `sluice agents install KIND`.');
  print(...found.agents.flatMap(describeAgent), '', ...found.spending.map(describeSpending));
}

export async function test(agent: string, { runner, json }: Options): Promise<void> {
  const [client, path, id] = [await connectOrStart(), await agentsPath(runner), randomUUID()];
  const answer = await askUntilDone(() =>
    client.post<QueryResult<'try-agent@1'>>(`${path}/test`, { id, agent }),
  );
  if (json) printJson(answer);
  else
    print(oneLine(`${agent} works in the sandbox${answer.model ? `, and ${answer.model} answered` : ''}.`));
}
