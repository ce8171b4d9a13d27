import { useQuery } from '@tanstack/react-query';
import { BookmarkPlus, FileText, Undo2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Template } from '../../core/protocol/templates.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { post, remove } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { replaceDraft } from '../ui/draft.ts';
import { TextField } from '../ui/text-field.tsx';
import { DRAFT_NAME, type RequestDraft } from './request-draft.ts';
import { applyTemplate, templateOf, templatesQuery } from './templates.ts';

const PART = 'flex h-8 items-center gap-1.5 -outline-offset-2 hover:bg-subtle pointer-coarse:h-11';

/** The workspace's templates, to fill the form from, and a way to save the form as one. */
export function TemplateBar({ draft }: { draft: RequestDraft }): ReactNode {
  const { data: templates = [], error, refetch } = useQuery(templatesQuery);
  const [isSaving, setIsSaving] = useState(false);
  const [doomed, setDoomed] = useState<Template>();

  return (
    <section aria-label="Templates" className="space-y-2">
      <div className="flex flex-wrap items-center gap-1.5 text-sm font-medium">
        {templates.map((template) => (
          <span key={template.id} className="card flex max-w-full rounded-md border-edge shadow-xs">
            <button
              type="button"
              className={`${PART} min-w-0 pr-1 pl-3`}
              onClick={() => applyTemplate(template)}
            >
              <FileText className="text-muted" />
              <span className="truncate">{reveal(template.name)}</span>
            </button>
            <button
              type="button"
              aria-label={`Delete ${reveal(template.name)}`}
              className={`${PART} px-2 text-muted`}
              onClick={() => setDoomed(template)}
            >
              <X />
            </button>
          </span>
        ))}
        <Button
          look="quiet"
          className="first:-ml-3"
          disabled={draft.request.trim() === ''}
          onClick={() => setIsSaving(true)}
        >
          <BookmarkPlus /> Save as a template…
        </Button>
        {draft.displaced && draft.displaced !== draft.request && (
          <Button
            look="quiet"
            onClick={() => replaceDraft(DRAFT_NAME, { ...draft, request: draft.displaced, displaced: '' })}
          >
            <Undo2 /> Bring my request back
          </Button>
        )}
      </div>
      <ErrorCallout error={error} retry={refetch} />
      {isSaving && <SaveDialog draft={draft} templates={templates} onClose={() => setIsSaving(false)} />}
      {doomed && (
        <ConfirmDialog
          title={`Delete ${reveal(doomed.name)}?`}
          confirmation="Delete"
          destructive
          onConfirm={() => remove(`/api/templates/${doomed.id}`).then(() => refresh(templatesQuery.queryKey))}
          onClose={() => setDoomed(undefined)}
        >
          <p className="text-muted">It goes for everybody. Tasks that were started from it stay.</p>
        </ConfirmDialog>
      )}
    </section>
  );
}

interface SaveProps {
  draft: RequestDraft;
  templates: Template[];
  onClose(): void;
}

function SaveDialog({ draft, templates, onClose }: SaveProps): ReactNode {
  const [name, setName] = useState('');
  const replaces = templates.some((template) => template.name === name.trim());
  return (
    <ConfirmDialog
      title="Save as a template"
      confirmation={replaces ? 'Replace' : 'Save'}
      onConfirm={() =>
        post('/api/templates', templateOf(name, draft)).then(() => refresh(templatesQuery.queryKey))
      }
      onClose={onClose}
    >
      <TextField label="Name" maxLength={100} value={name} onChange={setName} />
      <p className="text-sm text-muted">
        It keeps the request and the choices that you made, apart from approving by itself. Everybody who
        starts tasks can use it.
      </p>
    </ConfirmDialog>
  );
}
