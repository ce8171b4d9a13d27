import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { useStartTask } from '../api/actions.ts';
import { cache } from '../api/cache.ts';
import { useOffline } from '../api/connection.ts';
import { post } from '../api/http.ts';
import { useMay } from '../api/permissions.ts';
import { runnersQuery, surveyQuery } from '../api/queries.ts';
import { DraftAttachments, useDraftAttachments } from '../attachments/draft-attachments.tsx';
import { RunnerTrouble } from '../runners/runner-trouble.tsx';
import { NotAllowed } from '../shell/dead-ends.tsx';
import { useTabTitle } from '../shell/tab-title.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Checkbox } from '../ui/checkbox.tsx';
import { useDraft } from '../ui/draft.ts';
import { Key, SUBMIT_KEYS, submitOnModEnter } from '../ui/keys.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Page, PageTitle } from '../ui/page.tsx';
import { NewRepositoryDialog } from './new-repository-dialog.tsx';
import { AgentField, BaseField, RepositoryField, RunnerField } from './place-fields.tsx';
import { BLANK, DRAFT_NAME, inRepository, newTask } from './request-draft.ts';
import { runnerFor } from './runner-for.ts';
import { SpendFields } from './spend-fields.tsx';
import { SurveyResult } from './survey-result.tsx';
import { TemplateBar } from './template-bar.tsx';
import { useSurvey } from './use-survey.ts';

export function NewTaskPage(): ReactNode {
  useTabTitle('New task');
  return useMay('run') ? <NewTaskForm /> : <NotAllowed what="start tasks" />;
}

function NewTaskForm(): ReactNode {
  const offline = useOffline();
  const [draft, edit] = useDraft(DRAFT_NAME, BLANK);
  const runners = useQuery(runnersQuery).data ?? [];
  const { id: runner, machine } = runnerFor(draft, runners) ?? {};
  const allowed = machine?.repositories ?? [];
  const agents = machine?.agents.filter((agent) => !agent.scripted) ?? [];
  const agent = (agents.find(({ name }) => name === draft.agent) ?? agents[0])?.name;
  const typedRepo = draft.repo ?? allowed[0] ?? '';
  const [repo, base] = [typedRepo.trim(), draft.base.trim()];
  const survey = useSurvey(runner, repo, base);
  const attachments = useDraftAttachments(runner);
  const canStart = !offline && attachments.areReady;

  const chooseRepo = (value: string) => edit(inRepository(value));
  const [isMaking, setIsMaking] = useState(false);

  const start = useStartTask(async () => {
    if (!draft.request.trim()) fail('request.empty');
    const surveyed = await cache.ensureQueryData(surveyQuery(runner, repo, base));
    const task = await post<Task>('/api/tasks', {
      ...newTask(draft, surveyed, { runner, agent }),
      attachments: attachments.ids,
    });
    attachments.clear();
    edit({
      ...BLANK,
      runner: draft.runner,
      repo: draft.repo,
      review: undefined,
      dimensions: undefined,
      adversarial: undefined,
    });
    return task;
  });

  return (
    <Page width="narrow">
      <PageTitle>New task</PageTitle>
      <RunnerTrouble />
      <TemplateBar draft={draft} />
      <form
        className="card"
        onKeyDown={submitOnModEnter}
        onChange={() => start.isError && start.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          if (!start.isPending && canStart) start.mutate();
        }}
      >
        <div className="space-y-4 p-4 sm:p-5">
          <Labelled label="What should change?">
            {(id) => (
              <textarea
                id={id}
                // biome-ignore lint/a11y/noAutofocus: this page exists to have this field typed in.
                autoFocus
                required
                className="input field-sizing-content max-h-[50dvh] min-h-32 py-2"
                placeholder="Describe the change as you would to a colleague. The first line becomes the title."
                value={draft.request}
                onChange={(event) => edit({ request: event.target.value })}
              />
            )}
          </Labelled>
          {runner && <DraftAttachments runner={runner} onChange={start.reset} />}
          {runners.length > 1 && (
            <RunnerField
              runners={runners}
              value={runner}
              onChange={(value) => edit({ runner: value, ...inRepository(null) })}
            />
          )}
          <RepositoryField
            value={typedRepo}
            allowed={allowed}
            onChange={chooseRepo}
            onNew={() => setIsMaking(true)}
          />
          <div className="grid grid-cols-2 gap-3">
            <BaseField value={draft.base} survey={survey.data} onChange={(value) => edit({ base: value })} />
            <AgentField value={agent} agents={agents} onChange={(value) => edit({ agent: value })} />
          </div>
          <SpendFields draft={draft} edit={edit} />
          {repo && (
            <SurveyResult
              runner={runner}
              repo={repo}
              survey={survey}
              draft={draft}
              edit={edit}
              onAllowed={start.reset}
            />
          )}
          {start.error?.message !== survey.error?.message && <ErrorCallout error={start.error} />}
        </div>
        <div className="flex gap-x-6 gap-y-2 border-t bg-page px-4 py-3 max-sm:flex-col sm:sticky sm:bottom-0 sm:items-center sm:justify-between sm:px-5">
          <Checkbox
            label="Approve by itself"
            hint="Only if blocking checks ran and all pass, with no warning."
            checked={draft.yes}
            onChange={() => edit({ yes: !draft.yes })}
          />
          <Button type="submit" look="primary" busy={start.isPending} disabled={!canStart}>
            Start task <Key>{SUBMIT_KEYS}</Key>
          </Button>
        </div>
      </form>
      {isMaking && runner && machine && (
        <NewRepositoryDialog
          runner={runner}
          machine={machine}
          onMade={chooseRepo}
          onClose={() => setIsMaking(false)}
        />
      )}
    </Page>
  );
}
