import type { Suggestion } from '../../core/protocol/suggestion.ts';
import { describeSources } from '../../core/protocol/suggestion-words.ts';
import { indent, type Line, oneLine, styled } from './terminal.ts';

export function describeSuggestion({ note, advice }: Suggestion): Line[] {
  if (!advice) return [styled('dim', `  ${note}`)];
  return [
    styled('dim', `  ${note}`),
    styled('cyan', indent([advice.answer].flat().join(', '), '  │ ')),
    styled('dim', `  Why: ${oneLine(advice.reason)}`),
    styled('dim', `  Made from: ${oneLine(describeSources(advice))}`),
  ];
}
