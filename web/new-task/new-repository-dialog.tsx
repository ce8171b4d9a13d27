import { type ReactNode, useState } from 'react';
import { makeRepository } from '../../core/protocol/new-repository.ts';
import type { Machine } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { randomKey } from '../api/http.ts';
import { runnersQuery } from '../api/queries.ts';
import { uploadApi } from '../api/upload.ts';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Labelled } from '../ui/labelled.tsx';
import { Select } from '../ui/select.tsx';
import { TextField } from '../ui/text-field.tsx';

const STARTER = 'starter:';

interface Props {
  runner: string;
  machine: Machine;
  onMade(repo: string): void;
  onClose(): void;
}

export function NewRepositoryDialog({ runner, machine, onMade, onClose }: Props): ReactNode {
  const [name, setName] = useState('');
  const [source, setSource] = useState('blank');
  const [archive, setArchive] = useState<File>();
  const starter = source.startsWith(STARTER) ? source.slice(STARTER.length) : undefined;
  const sources = [
    { value: 'blank', label: 'Nothing' },
    { value: 'upload', label: 'A zip or tar file' },
    ...Object.keys(machine.starters).map((each) => ({ value: STARTER + each, label: `The ${each} starter` })),
  ];

  async function make(): Promise<void> {
    const file = source === 'upload' ? (archive ?? fail('archive.unusable', 'none is chosen')) : undefined;
    const from = starter ? { starter } : file ? 'upload' : 'blank';
    onMade(await makeRepository(uploadApi, { id: randomKey(), runner, name: name.trim(), from }, file));
    await refresh(runnersQuery.queryKey);
  }

  return (
    <ConfirmDialog title="New repository" confirmation="Make it" onConfirm={make} onClose={onClose}>
      <TextField label="Name" value={name} onChange={setName} />
      <Select label="Start from" options={sources} value={source} onChange={setSource} />
      {source === 'upload' && (
        <Labelled label="Archive">
          {(id) => (
            <input
              id={id}
              type="file"
              accept=".zip,.tar,.tgz,.gz"
              className="w-full text-sm file:mr-3 file:rounded-md file:border file:px-3 file:py-1.5"
              onChange={(event) => setArchive(event.target.files?.[0])}
            />
          )}
        </Labelled>
      )}
      {starter && (
        <div className="space-y-1.5 text-sm">
          <p className="text-muted">This runs in the sandbox:</p>
          <code className="block rounded-md bg-subtle p-2.5 text-xs break-words">
            {reveal(String(machine.starters[starter]))}
          </code>
        </div>
      )}
      <p className="text-sm break-words text-muted">
        It is made in {reveal(machine.projects)} on the runner.
      </p>
    </ConfirmDialog>
  );
}
