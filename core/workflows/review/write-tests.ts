import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { TestFile } from '../../protocol/review.ts';
import { assess } from './assess.ts';
import { describeClaim } from './describe.ts';

const Tests = z.object({ tests: z.array(TestFile).max(50) }).nullable();

const ROLE = `The claims below say that the code in the current folder has defects. You can read and run it, but not edit it. \
For each claim, write one small test that fails now because of that defect, and that will pass once it is mended. \
Each goes in a new file of its own, named and placed like the project's other tests, so that the checks run it.`;

const REPLY = `Reply with one JSON object and nothing else. Leave out a claim that no test can show.
{"tests": [{"id": "c1", "path": "from the repository's top", "content": "the whole file"}]}`;

export const writeTests = defineStep({
  kind: 'agent',
  name: 'write-tests',
  version: 1,
  title: 'Write tests for the findings',
  access: 'read',
  output: Tests,
  prompt(context) {
    const claims = assess(context).filter(({ survived }) => survived);
    return [
      { trust: 'sluice', text: ROLE },
      { trust: 'untrusted', title: 'The checks that will run', priority: 3, content: { source: 'checks' } },
      {
        trust: 'untrusted',
        title: 'The claims',
        priority: 2,
        content: claims.map(describeClaim).join('\n\n'),
      },
      { trust: 'sluice', title: 'Your tests', text: REPLY },
    ];
  },
});
