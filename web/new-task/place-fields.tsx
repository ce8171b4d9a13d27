import { ChevronDown, Folder } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { AgentInfo, Survey } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { repoName } from '../ui/repo-name.ts';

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

export function RepositoryField({ allowed, ...field }: Editable & { allowed: string[] }): ReactNode {
  const others = allowed.filter((path) => path !== field.value).slice(0, MAX_SHORTCUTS);
  return (
    <div className="space-y-2">
      <SuggestingField
        label="Repository"
        placeholder="Its full path on the runner"
        required
        suggestions={allowed}
        {...field}
      />
      {others.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5">
          <span className="mr-1 text-sm text-muted">Or use</span>
          {others.map((path) => (
            <Button
              key={path}
              title={reveal(path)}
              className="max-w-full"
              onClick={() => field.onChange(path)}
            >
              <Folder className="text-muted" />
              <span className="truncate">{repoName(path)}</span>
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function BaseField({ survey, ...field }: Editable & { survey: Survey | undefined }): ReactNode {
  const placeholder = survey ? reveal(survey.base.name) : 'Current branch';
  return (
    <SuggestingField label="Base" placeholder={placeholder} suggestions={survey?.branches ?? []} {...field} />
  );
}

export function AgentField({
  agents,
  value,
  onChange,
}: Editable<string | undefined> & { agents: AgentInfo[] }): ReactNode {
  return (
    <Labelled label="Agent">
      {(id) => (
        <div className="relative">
          <select
            id={id}
            className="input appearance-none pr-8 disabled:text-muted"
            disabled={agents.length === 0}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          >
            {agents.length === 0 && <option>None</option>}
            {agents.map(({ name }) => (
              <option key={name} value={name}>
                {reveal(name)}
              </option>
            ))}
          </select>
          <ChevronDown className="pointer-events-none absolute inset-y-0 right-2.5 my-auto text-muted" />
        </div>
      )}
    </Labelled>
  );
}
