import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { getText } from '../api/http.ts';
import type { FileDiff } from './parse.ts';
import { RunnerError } from './runner-error.tsx';
import type { Abilities } from './setting.ts';

/** Only ever in an `img`, where an SVG runs no script and loads nothing. */
export function Images({
  file,
  fileUrl,
}: { file: FileDiff } & Required<Pick<Abilities, 'fileUrl'>>): ReactNode {
  return (
    <div className="flex gap-3 p-3 not-last:border-b max-sm:flex-col">
      {file.status !== 'added' && <Picture label="Before" path={file.path} url={fileUrl(file.path, 'old')} />}
      {file.status !== 'deleted' && (
        <Picture label="After" path={file.path} url={fileUrl(file.path, 'new')} />
      )}
    </div>
  );
}

function Picture({ label, path, url }: { label: string; path: string; url: string }): ReactNode {
  const [size, setSize] = useState('');
  // An `img` never says why it failed, so the same address is asked again.
  const why = useMutation({ mutationFn: () => getText(url) });
  return (
    <figure className="min-w-0 flex-1 space-y-1.5">
      <figcaption className="text-xs text-muted">
        <span className={`font-medium ${label === 'Before' ? 'text-bad' : 'text-good'}`}>{label}</span> {size}
      </figcaption>
      {why.isIdle && (
        <div className="checkered grid min-h-24 place-items-center rounded-md border p-3">
          <img
            src={url}
            alt={`${reveal(path)}, ${label.toLowerCase()}`}
            className="max-h-96 max-w-full"
            onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
            onError={() => why.mutate()}
          />
        </div>
      )}
      {why.isSuccess && (
        <p className="text-sm text-muted">This file is not an image that the browser can show.</p>
      )}
      <RunnerError what="The image" error={why.error} retry={why.reset} />
    </figure>
  );
}
