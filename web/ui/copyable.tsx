import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from './button.tsx';

const CONFIRM_MS = 1500;

/** A command or a name. Browsers keep the clipboard from plain-HTTP pages, where a click selects it instead. */
export function Copyable({ text, what }: { text: string; what: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <span className="inline-flex max-w-full items-center rounded-md border bg-surface text-left text-ink">
      <code className="min-w-0 px-3 py-1.5 font-mono text-xs select-all">{reveal(text)}</code>
      {isSecureContext && (
        <Button
          look="quiet"
          aria-label={copied ? 'Copied' : `Copy the ${what}`}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
        >
          {copied ? <Check className="text-good" /> : <Copy />}
        </Button>
      )}
    </span>
  );
}
