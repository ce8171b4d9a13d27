import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Capture } from '../../../runner/checks/capture.ts';
import { newFailures } from '../../../runner/checks/new-failures.ts';
import { scratch, writeFiles } from '../../support/scratch.ts';

describe.each(['spec', 'tap'])("with the %s output of Node's own test runner", (reporter) => {
  const folder = scratch();
  const outputOf = (...tests) => {
    const cases = tests.map(([name, passes]) => `test('${name}', () => assert.ok(${passes}));`);
    writeFiles(folder, {
      'a.test.js': `const test = require('node:test'), assert = require('node:assert');\n${cases.join('\n')}`,
    });
    return spawnSync('node', ['--test', `--test-reporter=${reporter}`], { cwd: folder, encoding: 'utf8' })
      .stdout;
  };
  const before = outputOf(['ancient', false], ['sound', true]);

  test('an old failure stays old when it moves and passing tests are added', () => {
    expect(newFailures(before, outputOf(['handles errors', true], ['ancient', false], ['sound', true]))).toBe(
      '',
    );
  });

  test('a test whose name differs only by a number is another test', () => {
    const [one, two] = [true, false].map((first) => outputOf(['case 1', !first], ['case 2', first]));
    expect(newFailures(one, two)).toContain('case 2');
  });

  test.each([
    ['beside the old one', false],
    ['in place of the old one', true],
  ])('a new failure %s is named alone', (_, mended) => {
    const fresh = newFailures(before, outputOf(['ancient', mended], ['sound', false]));
    expect(fresh).toContain('sound');
    expect(fresh).not.toContain('ancient');
  });
});

test('one more of the same diagnostic is new, and one fewer is not', () => {
  const errors = (...lines) => lines.map((line) => `a.ts(${line},1): error TS2322: Wrong type.`).join('\n');
  expect(newFailures(errors(1, 2), errors(5, 6, 7))).toBe(errors(7));
  expect(newFailures(errors(1, 2), errors(9))).toBe('');
});

test('where no line speaks of failure, any new line counts', () => {
  expect(
    newFailures('a.js:1 unused x\nExited with 1.', 'a.js:2 unused x\nb.js:1 unused y\nExited with 1.'),
  ).toContain('unused y');
});

test('a summary that counts more failures is enough', () => {
  expect(newFailures('1 failed, 9 passed', '2 failed, 8 passed')).not.toBe('');
  expect(newFailures('2 failed, 8 passed', '2 failed, 9 passed')).toBe('');
});

test('a capture keeps both ends of any output, and counts what it dropped', async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 30 }), { maxLength: 20 }), (pieces) => {
      const [capture, whole] = [new Capture(20), pieces.join('')];
      for (const piece of pieces) capture.add(piece);
      const cut = `${whole.slice(0, 10)}\n[${whole.length - 20} characters of output left out]\n${whole.slice(-10)}`;
      expect(String(capture)).toBe(whole.length <= 20 ? whole : cut);
    }),
  );
});
