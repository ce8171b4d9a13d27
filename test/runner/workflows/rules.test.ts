import { expect, test } from 'vitest';
import { parseWorkflow } from '../../../runner/workflows/read.ts';

const read = (...steps) =>
  parseWorkflow('w.yaml', Buffer.from(`steps:\n${steps.map((step) => `  - ${step}\n`).join('')}`));

test.each([
  [['{ run: a, agent: b }'], 'line 2: steps.0: a step has exactly one of'],
  [['run: a', '{ run: a, access: read }'], 'line 3: steps.1.access: it does not go with run'],
  [['run: a', 'rnu: a'], 'line 3: steps.1: Unrecognized key: "rnu"'],
  [
    ['run: echo {{later}}', '{ run: a, id: later }'],
    'line 2: steps.0.run: no step that ends before this one has the id later',
  ],
  [['parallel: [{ run: a, id: x }, { run: "{{x.ok}}" }]'], 'no step that ends before this one has the id x'],
  [['run: echo {{item}}'], 'has the id item'],
  [['{ run: a, id: x }', '{ run: b, if: { x.code: 1 } }'], 'x has no code, only ok, output'],
  [['{ run: a, id: x }', '{ run: b, id: x }'], 'line 3: steps.1.id: the name x is taken'],
  [['repeat: [{ run: a }]'], 'it needs until'],
  [['{ run: a, else: [{ run: b }] }'], 'it needs if or unless'],
  [['wait: {}'], 'it needs a signal or minutes'],
  [['ask: { a: { label: A, type: choice } }'], 'it needs options'],
  [['ask: { a: { label: A, type: number, default: many } }'], 'it is not an answer to this question'],
  [
    ['ask: { a: A, b: { label: B, when: { field: c, is: x } } }'],
    'no question above it can have that answer',
  ],
  [['{ agent: a, reply: { type: array } }'], 'it needs `type: object`'],
  [['use: items'], 'items needs `use: plan` before it'],
  [['use: checks', 'run: a', 'use: approve'], 'line 4: steps.2.use: approve needs `use: checks`'],
  [
    ['{ run: a, id: x }', 'use: checks', '{ use: approve, if: { x.ok: true } }', 'use: commit'],
    'line 5: steps.3.use: commit needs',
  ],
])('%j is refused', (steps, message) => expect(() => read(...steps)).toThrow(message));

test('a file with a BOM, other line ends or a code fence reads as a clean one', () => {
  const yaml = 'steps:\n  - run: |\n      a\n      b\n\n  - use: checks\n';
  for (const saved of [
    `\ufeff${yaml.replaceAll('\n', '\r\n')}`,
    yaml.replaceAll('\n', '\r'),
    `\`\`\`yaml\n${yaml}\`\`\`\n`,
  ])
    expect(parseWorkflow('w', Buffer.from(saved))).toEqual({ steps: [{ run: 'a\nb' }, { use: 'checks' }] });
});

test('a no-break space is named', () => {
  expect(() => parseWorkflow('w', Buffer.from('description:\u00a0A\nsteps: []'))).toThrow(
    'line 1: it has a no-break space',
  );
});
