import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Pairing } from '../../core/protocol/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Labelled } from '../ui/labelled.tsx';

/** A machine's code is typed and never read from the address, so that a stranger's link cannot fill it in. */
export function CodeForm({ find }: { find: UseMutationResult<Pairing, Error, string> }): ReactNode {
  const [code, setCode] = useState('');
  return (
    <form
      className="mt-2 w-full space-y-4 text-left"
      onSubmit={(event) => {
        event.preventDefault();
        find.mutate(code);
      }}
    >
      <div className="mx-auto w-64 space-y-3">
        <Labelled label="Code">
          {(id) => (
            <input
              id={id}
              // biome-ignore lint/a11y/noAutofocus: this page exists to have this field typed in.
              autoFocus
              required
              pattern="[A-Za-z0-9 \-]+"
              className="input text-center font-mono text-lg! tracking-widest uppercase"
              placeholder="XXXX-XXXX"
              autoCapitalize="characters"
              autoComplete="off"
              spellCheck={false}
              value={code}
              onChange={(event) => setCode(event.target.value)}
            />
          )}
        </Labelled>
        <Button type="submit" look="primary" className="w-full" busy={find.isPending}>
          Continue
        </Button>
      </div>
      <ErrorCallout error={find.error} />
    </form>
  );
}
