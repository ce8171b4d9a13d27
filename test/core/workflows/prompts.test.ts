import { expect, test } from 'vitest';
import { ledger } from '../../../core/workflows/plan/background.ts';
import { renderPrompt } from '../../../runner/prompt/render.ts';
import { DATA, everyPrompt, WORDS } from '../../support/prompts.ts';

const FENCE = /<(data-\w+)>\n[\s\S]*?\n<\/\1>/g;

test.each(everyPrompt())("%s fences all data and none of a person's words", async (_, sections) => {
  const prompt = await renderPrompt(sections(), async () => DATA);
  const [inside, outside] = [String(prompt.match(FENCE)), prompt.replace(FENCE, '')];
  expect(inside).toContain(DATA);
  expect(outside).not.toContain(DATA);
  expect(inside).not.toContain(WORDS);
});

test('a ledger over its budget drops whole entries, oldest first, and says so', () => {
  const notes = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(2500));
  expect(ledger(notes).split('\n')).toEqual(['[2 older notes left out]', `- ${notes[2]}`, `- ${notes[3]}`]);
  expect(ledger(['a', 'b'])).toBe('- a\n- b');
});
