import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindValues } from '../../../runner/workflows/bind-values.ts';
import { refusalOf } from '../../support/engine.ts';

const PIECES = [
  ['{{v}}', (v) => v],
  ['"a {{ v }} \\" b"', (v) => `a ${v} " b`],
  [`'a {{v}} \\'`, (v) => `a ${v} \\`],
  [`"it's #{{v}}"`, (v) => `it's #${v}`],
  [`'x #"{{v}}'`, (v) => `x #"${v}`],
  ["\\'{{v}}{{v}}", (v) => `'${v}${v}`],
  ["'{{.Go}}'", () => '{{.Go}}'],
];

test('a value comes out as it went in, however it is quoted', async () => {
  const value = fc.string({ unit: fc.constantFrom(...`a $()\`'"\\*;\n#&{}é`) });
  const property = fc.property(value, fc.array(fc.constantFrom(...PIECES), { minLength: 1 }), (v, pieces) => {
    const { run, env } = bindValues(
      `# don't mind {{v}}\nprintf '[%s]' ${pieces.map(([text]) => text).join(' ')}`,
      { v },
    );
    expect(String(execFileSync('/bin/sh', ['-c', run], { env }))).toBe(
      pieces.map(([, result]) => `[${result(v)}]`).join(''),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a value that no variable can hold is refused', () => {
  expect(refusalOf(() => bindValues('echo {{v}}', { v: 'é'.repeat(70_000) }))).toBe('run.value_too_large');
});
