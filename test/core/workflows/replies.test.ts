import { expect, test } from 'vitest';
import { readReply } from '../../../core/engine/replies.ts';
import { review } from '../../../core/workflows/review/reviewers.ts';
import { claim } from '../../support/reviewing.ts';

const read = (reply) => readReply(review.output, reply);
const odd = claim({ quote: 'if (x === "}") {' });
const json = JSON.stringify({ claims: [odd] }, null, 2);

test.each([
  `The body \`{ return sum / 2 }\` is wrong.\n${json}\nUse {x}.`,
  `Look:\n\`\`\`js\nif (x) {\n\`\`\`\nSo:\n\`\`\`json\n${json}\n\`\`\``,
  `For {"list": [1, 2, 3]} it gives 3.\r\n${json}`,
  `${json}\nAgain:\n${json}`,
])('the answer is found among prose and code: %#', (reply) => {
  expect(read(reply)).toEqual({ output: { claims: [odd] } });
});

test.each([
  '',
  'null',
  'Fine.',
  json.slice(0, -9),
  `{"claims": []} No: ${json}`,
  `{"claims": []} No: ${json.slice(0, -9)}`,
])('a reply that is cut off or says two things is never clean: %#', (reply) =>
  expect(read(reply).fault.code).toBe('agent.bad_reply'),
);

test.each([
  [{ line: 0 }, { line: 1 }],
  [{ line: null }, { line: 1 }],
  [{ line: '12-14' }, { line: 12 }],
  [{ dimension: 'Data integrity' }, { dimension: 'data-integrity' }],
  [{ dimension: 'internationalization' }, { dimension: 'internationalisation' }],
  [{ dimension: 'logic' }, { dimension: 'correctness' }],
  [{ severity: 'Critical' }, { severity: 'high' }],
  [
    { framework: 'N/A', unseen: 'none' },
    { framework: null, unseen: null },
  ],
  [{ title: 'x'.repeat(400) }, { title: 'x'.repeat(300) }],
])('a slip does not cost the review: %#', (given, meant) => {
  expect(read(JSON.stringify({ claims: [claim(given)] }))).toEqual({ output: { claims: [claim(meant)] } });
});
