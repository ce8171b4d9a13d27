import { Folder, FolderPlus } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Runner } from '../../core/protocol/api.ts';
import type { AgentInfo, Survey } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { isOnline, takesTasks } from '../runners/readiness.ts';
import { Button } from '../ui/button.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { repoName } from '../ui/repo-name.ts';
import { Select } from '../ui/select.tsx';

/** The rest are among the field's suggestions. */
const MAX_SHORTCUTS = 6;

interface Editable<T = string> {
  value: T;
  onChange(value: string): void;
}

interface SuggestingProps extends Editable, Omit<ComponentProps<'input'>, keyof Editable> {
  label: string;
  suggestions: string[];
}

function SuggestingField({ label, suggestions, onChange, ...rest }: SuggestingProps): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <>
          <input
            id={id}
            list={`${id}-suggestions`}
            className="input"
            autoCapitalize="none"
            autoComplete="off"
            spellCheck={false}
            onChange={(event) => onChange(event.target.value)}
            {...rest}
          />
          <datalist id={`${id}-suggestions`}>
            {suggestions.map((suggestion) => (
              <option key={suggestion} value={suggestion} />
            ))}
          </datalist>
        </>
      )}
    </Labelled>
  );
}

export function RepositoryField({
  allowed,
  onNew,
  ...field
}: Editable & { allowed: string[]; onNew(): void }): ReactNode {
  const others = allowed.filter((path) => path !== field.value).slice(0, MAX_SHORTCUTS);
  return (
    <div className="space-y-2">
      <SuggestingField
        label="Repository"
        placeholder="Its full path on the runner, or an address to clone"
        required
        suggestions={allowed}
        {...field}
      />
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="mr-1 text-sm text-muted">Or use</span>
        {others.map((path) => (
          <Button key={path} title={reveal(path)} className="max-w-full" onClick={() => field.onChange(path)}>
            <Folder className="text-muted" />
            <span className="truncate">{repoName(path)}</span>
          </Button>
        ))}
        <Button onClick={onNew}>
          <FolderPlus className="text-muted" /> A new repository…
        </Button>
      </div>
    </div>
  );
}

export function BaseField({ survey, ...field }: Editable & { survey: Survey | undefined }): ReactNode {
  const placeholder = survey ? reveal(survey.base.name) : 'Current branch';
  return (
    <SuggestingField label="Base" placeholder={placeholder} suggestions={survey?.branches ?? []} {...field} />
  );
}

function runnerLabel(runner: Runner): string {
  if (takesTasks(runner)) return runner.name;
  if (!runner.usable) return `${runner.name} (not shared with you)`;
  if (runner.draining) return `${runner.name} (draining)`;
  return `${runner.name} (${isOnline(runner) ? 'needs an upgrade' : 'offline'})`;
}

export function RunnerField({
  runners,
  ...field
}: Editable<string | undefined> & { runners: Runner[] }): ReactNode {
  const options = runners.map((runner) => ({
    value: runner.id,
    label: runnerLabel(runner),
    disabled: !takesTasks(runner),
  }));
  return <Select label="Runner" options={options} {...field} />;
}

export function AgentField({
  agents,
  ...field
}: Editable<string | undefined> & { agents: AgentInfo[] }): ReactNode {
  return (
    <Select label="Agent" options={agents.map(({ name }) => ({ value: name, label: name }))} {...field} />
  );
}
