import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { askUntilDone } from '../../core/protocol/ask-until-done.ts';
import type { AgentHealth, QueryResult } from '../../core/protocol/queries.ts';
import { describeAllowance, describeSpending } from '../../core/protocol/spending.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { get, post, randomKey } from '../api/http.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Sentence } from '../ui/text.tsx';

export function Agents({ runner }: { runner: string }): ReactNode {
  const path = `/api/runners/${encodeURIComponent(runner)}/agents`;
  const { data, error } = useQuery({ queryKey: [path], queryFn: () => get<QueryResult<'agents@1'>>(path) });
  if (!data) return error ? <ErrorCallout error={error} /> : 'Looking…';
  return (
    <div className="space-y-3">
      {data.agents.length === 0 && <Sentence text="None. Get one with `sluice agents install KIND`." />}
      {data.agents.map((agent) => (
        <AgentRow key={agent.name} agent={agent} path={path} />
      ))}
      <div className="text-xs text-muted">
        {data.spending.map((each) => (
          <p key={each.period}>{describeSpending(each)}</p>
        ))}
      </div>
    </div>
  );
}

function AgentRow({ agent, path }: { agent: AgentHealth; path: string }): ReactNode {
  const { name, kind, version, model, subscription, problem, allowances, leftOut } = agent;
  const trial = useMutation({
    mutationFn: (id: string) => askUntilDone(() => post(`${path}/test`, { id, agent: name })),
    onSettled: () => refresh([path]),
  });
  const facts = [kind, version, model, subscription && 'subscription', ...allowances.map(describeAllowance)];
  return (
    <div className="space-y-1">
      <div className="flex items-center gap-2">
        <span className="font-medium">{reveal(name)}</span>
        <Badge tone={problem ? 'warn' : 'good'}>
          {problem ? 'Not ready' : trial.isSuccess ? 'It answered' : 'Ready'}
        </Badge>
        <Button
          className="ml-auto"
          aria-label={`Test ${name}`}
          busy={trial.isPending}
          onClick={() => trial.mutate(randomKey())}
        >
          Test
        </Button>
      </div>
      <p className="text-xs text-muted">{reveal(facts.filter(Boolean).join(' · '))}</p>
      {leftOut.length > 0 && (
        <p className="text-xs text-muted">Left out of its sandbox: {reveal(leftOut.join(', '))}</p>
      )}
      {problem && (
        <Sentence
          text={
            problem.message +
            (problem.until ? ` It resets at ${new Date(problem.until).toLocaleString()}.` : '')
          }
        />
      )}
      {problem?.code === 'agent.not_signed_in' && <Sentence text={agent.signIn} />}
      {problem?.code === 'agent.not_found' && agent.install && (
        <Copyable text={agent.install} what="command" />
      )}
      <ErrorCallout error={trial.error} />
    </div>
  );
}
