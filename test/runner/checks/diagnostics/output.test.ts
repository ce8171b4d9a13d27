import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../../../../runner/checks/capture.ts';
import { newDiagnostics } from '../../../../runner/checks/diagnostics/compare.ts';
import { describe } from '../../../../runner/checks/diagnostics/describe.ts';
import { pathsMeant } from '../../../../runner/checks/diagnostics/imports.ts';
import { KeptOutput } from '../../../../runner/checks/diagnostics/kept-output.ts';
import { read } from '../../../../runner/checks/diagnostics/read.ts';
import { readingOf, recorded } from './recorded.ts';

const fresh = (before, after) => describe(newDiagnostics(read(before), read(after)));
const errors = (...lines) => lines.map((line) => `a.ts(${line},1): error TS2322: Wrong type.`).join('\n');

test('one more of the same diagnostic is new, and one fewer is not', () => {
  expect(fresh(errors(1, 2), errors(5, 6, 7))).toBe('a.ts:7: TS2322: Wrong type.');
  expect(fresh(errors(1, 2), errors(9))).toBe('');
});

test.each([
  ['no line speaks of failure', 'unused x', 'unused x\nunused y'],
  ['a parser explains only the rest', `${errors(1)}\nunused x`, `${errors(1)}\nunused x\nunused y`],
  ['a name differs only by a number', 'case 1 failed', 'case 2 failed'],
  ['only a summary counts it', '1 failed, 9 passed', '2 failed, 8 passed'],
  ['a linter counts more than it prints', `${errors(1)}\nFound 21 errors.`, `${errors(1)}\nFound 22 errors.`],
  ['only the exit code differs', 'Exited with 1.', 'Exited with 2.'],
  ['the tool then crashed', errors(1), `${errors(1)}\nExited with 139, as a killed program does.`],
])('a failure is new where %s', (_, before, after) => {
  expect(fresh(before, after)).not.toBe('');
});

test.each([
  ['2 failed, 8 passed', '2 failed, 9 passed, 1 skipped'],
  ['Error in /tmp/a1/x after 1.5s at 0xdeadbeef', 'Error in /tmp/b2/x after 20ms at 0xfeedf00d'],
  ['2027-01-04T10:00:01.5Z fatal: a.c:10', '2027-02-05T11:30:00.1Z fatal: a.c:99'],
  ['/a.js\n  1:1  error  Bad  one', '/a.js\n  1:1  error  Bad  one\n  2:1  warning  Meh  two'],
])('%j and %j are the same failure', (before, after) => {
  expect(fresh(before, after)).toBe('');
});

test('too many plain lines to compare are never shown to be old', () => {
  const flood = 'error\n'.repeat(100_002);
  expect(fresh(flood, `${flood}error: new`)).toContain('too many lines');
});

test('at most 20 diagnostics are described, and the cut is stated', () => {
  const detail = fresh('', errors(...Array(25).keys()));
  expect([detail.match(/TS2322/g).length, detail.split('\n').at(-1)]).toEqual([20, '[5 more left out]']);
});

test.each([
  ['vitest', 'test/helper.js'],
  ['jest', 'test/helper.js'],
  ['node-spec', 'test/helper.js'],
  ['playwright', 'test/helper.js'],
  ['pytest', 'helper.py'],
  ['unittest', 'helper.py'],
  ['cargo-test', 'src/helper.rs'],
])('an import that %s cannot resolve comes with the path that it may have meant', (name, path) => {
  const { diagnostics } = readingOf(recorded(name).broken);
  expect(describe(diagnostics, ['other.js', path, 'help.md'])).toContain(`may have meant: ${path}`);
});

test('the likeliest path comes first', () => {
  const paths = ['lib/dates.ts', 'src/util/Date/index.ts', 'old/date.ts', 'src/a.ts', 'src/time.ts'];
  expect(pathsMeant('./utils/date.js', 'src/a.ts', paths)).toEqual([paths[1], paths[2], paths[0]]);
});

test('a failure in the middle of a huge output is kept, and too many of them are admitted', () => {
  function keep(middle) {
    const kept = new KeptOutput(3000);
    for (const piece of ['chatter\n'.repeat(5000), ...middle, 'chatter\n'.repeat(5000)]) kept.add(piece);
    return kept.finish();
  }
  const { text, lost } = keep(['Err', 'or: hidden\n']);
  expect([text.length < 4100, text.includes('Error: hidden'), lost]).toEqual([true, true, 'chatter']);
  expect(keep(Array(5000).fill('Error: hidden\n')).lost).toBe('failures');
});

test("any mixture of the tools' lines and of bytes can be read, and holds nothing new against itself", async () => {
  const lines = [
    'node-tap',
    'vitest',
    'pytest',
    'cargo-test',
    'go-test-json',
    'jest',
    'biome-sarif',
    'unittest',
  ].flatMap((name) => recorded(name).more.output.split('\n'));
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constantFrom(...lines), fc.string({ unit: 'binary' })), { size: 'medium' }),
      (some) => {
        expect(fresh(some.join('\n'), some.join('\n'))).toBe('');
      },
    ),
    { seed: 1 },
  );
});

test('a report cannot declare entities, and may hold any number of the usual ones', () => {
  const cases = '<testcase name="a &lt; b &#38; &big;"/>'.repeat(5000);
  const { tests } = read('', [`<!DOCTYPE a [<!ENTITY big "more">]><testsuite>${cases}</testsuite>`]);
  expect([tests.length, tests[0].name]).toEqual([5000, 'a < b & &big;']);
});

test('a capture keeps both ends of any output, and counts and hands over what it dropped', async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 30 }), { maxLength: 20 }), (pieces) => {
      const dropped = [];
      const [capture, whole] = [new Capture(20, (text) => dropped.push(text)), pieces.join('')];
      for (const piece of pieces) capture.add(piece);
      const cut = `${whole.slice(0, 10)}\n[${whole.length - 20} characters of output left out]\n${whole.slice(-10)}`;
      expect([String(capture), dropped.join('')]).toEqual([
        whole.length <= 20 ? whole : cut,
        whole.slice(10, -10),
      ]);
    }),
  );
});
