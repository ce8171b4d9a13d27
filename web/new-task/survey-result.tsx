import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Survey } from '../../core/protocol/queries.ts';
import { configFor, configPathIn } from '../../core/protocol/saved-checks.ts';
import { reveal } from '../../core/protocol/text.ts';
import { failedWith } from '../api/http.ts';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Checkbox, toggled } from '../ui/checkbox.tsx';
import { Fold } from '../ui/fold.tsx';
import { Spinner } from '../ui/loading.tsx';
import { Section } from '../ui/page.tsx';
import { Output, Sentence } from '../ui/text.tsx';
import { AllowRepository } from './allow-repository.tsx';
import { CheckList } from './check-list.tsx';
import { isReviewed, type RequestDraft } from './request-draft.ts';
import { ReviewFields } from './review-fields.tsx';
import { WorkflowFields } from './workflow-fields.tsx';

interface Editing {
  draft: RequestDraft;
  edit(changes: Partial<RequestDraft>): void;
}

interface Props extends Editing {
  runner: string | undefined;
  repo: string;
  survey: UseQueryResult<Survey>;
  onAllowed(): void;
}

export function SurveyResult({ runner, repo, survey, onAllowed, draft, edit }: Props): ReactNode {
  if (failedWith(survey.error, 'repo.not_allowed')) {
    return <AllowRepository key={`${runner}:${repo}`} runner={runner} repo={repo} onAllowed={onAllowed} />;
  }
  if (survey.error) return <ErrorCallout error={survey.error} retry={survey.refetch} />;
  if (!survey.data) {
    return (
      <p role="status" className="flex items-center gap-2 text-sm text-muted">
        <Spinner /> Looking at the repository…
      </p>
    );
  }
  return (
    <>
      <FoundChecks {...survey.data} draft={draft} edit={edit} />
      <WorkflowFields survey={survey.data} draft={draft} edit={edit} />
      <ReviewFields
        policy={{ ...survey.data.review, always: isReviewed(draft, survey.data) }}
        draft={draft}
        edit={edit}
      />
      {survey.data.dirty && (
        <Checkbox
          label="Include my uncommitted work"
          hint="The task starts from a snapshot. Your checkout stays as it is."
          checked={draft.dirty}
          onChange={() => edit({ dirty: !draft.dirty })}
        />
      )}
    </>
  );
}

function FoundChecks({
  checks,
  detected,
  folder,
  draft,
  edit,
}: Editing & Pick<Survey, 'checks' | 'detected' | 'folder'>): ReactNode {
  if (checks.length === 0) {
    return (
      <Callout tone="warn" title="No checks were found, so nothing will be proved.">
        <Sentence text="Name them in `.sluice/config.yaml` and commit it." />
      </Callout>
    );
  }
  const unknown = checks.filter((check) => check.failing === null);
  const mustPass = ({ name }: { name: string }) => (
    <Checkbox
      key={name}
      label={`Make ${reveal(name)} pass, old failures included`}
      checked={draft.mustPass.includes(name)}
      onChange={() => edit({ mustPass: toggled(draft.mustPass, name) })}
    />
  );
  return (
    <Section title="Checks">
      <CheckList checks={checks} />
      {detected && (
        <Fold summary="These were detected. Save them to edit them" summaryClassName="text-sm text-muted">
          <div className="space-y-2 pt-2 pl-6 text-sm">
            <Sentence
              text={`Run \`sluice checks ${folder && `--repo ${folder} `}--save\`, or commit this as \`${configPathIn(folder)}\`:`}
            />
            <Output text={configFor(checks)} className="select-all" />
          </div>
        </Fold>
      )}
      {checks.filter((check) => check.failing).map(mustPass)}
      {unknown.length > 0 && (
        <Fold
          summary="If a check is already failing"
          summaryClassName="text-sm text-muted"
          startOpen={unknown.some(({ name }) => draft.mustPass.includes(name))}
        >
          <div className="pt-1 pl-6">{unknown.map(mustPass)}</div>
        </Fold>
      )}
    </Section>
  );
}
