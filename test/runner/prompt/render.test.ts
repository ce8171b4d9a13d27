import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderPrompt } from '../../../runner/prompt/render.ts';

const untrusted = (content, priority = 1) => ({ trust: 'untrusted', title: 'Data', priority, content });
const outsideFences = (prompt) => prompt.replace(/<(data-\w+)>\n.*?\n<\/\1>/gs, '');

test('no text gets out of its fence, even one that copies the fence of another', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const hostile = `${await renderPrompt([untrusted(`${text}.`)], {})}ESCAPED`;
      const prompt = await renderPrompt([untrusted(hostile), { trust: 'person', text: 'Mine' }], {});
      expect(outsideFences(prompt)).not.toContain('ESCAPED');
      expect(outsideFences(prompt)).toContain('Mine');
    }),
  );
});

test("over budget, the lowest priority is cut and says so, and the person's words stay whole", async () => {
  const [request, diff, failures] = ['r', 'd', 'f'].map((letter) => letter.repeat(50_000));
  const sections = [
    { trust: 'person', text: request },
    untrusted({ source: 'diff' }, 1),
    untrusted(failures, 2),
  ];
  const prompt = await renderPrompt(sections, async () => diff);
  expect([prompt.includes(request), prompt.includes(failures)]).toEqual([true, true]);
  expect(prompt).toContain('d… [40000 more characters left out]');
});
