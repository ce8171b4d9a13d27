import { expect, test } from 'vitest';
import { read } from '../../../runner/checks/diagnostics/read.ts';
import { compare, judge } from '../../../runner/checks/judge.ts';
import { isFailureOf } from '../../../runner/review/real-failure.ts';
import { readingOf, recorded } from './diagnostics/recorded.ts';

/** A run that passed, if there is no output. */
const runOf = (output, name = 'test', ranAlone = true) => ({
  name,
  ending: output ? 'failed' : 'passed',
  output,
  durationMs: 1,
  reading: read(output),
  ranAlone,
});
function resultOf(outputs, name = 'test', ranAlone = true) {
  const [before, after, again] = outputs.map((output) => ({ checks: [runOf(output, name, ranAlone)] }));
  return judge({ checks: [{ name }] }, before, after, { again })[0];
}
const tap = (failures) =>
  `TAP version 13\n${Object.entries(failures)
    .map(([name, error]) => `not ok - ${name}\n  error: ${error}\n`)
    .join('')}`;

const OFFLINE = 'Error: getaddrinfo EAI_AGAIN example.com';
const OWN_SERVER = 'Error: connect ECONNREFUSED 127.0.0.1:3000';
const KILLED = 'Killed for passing limits.memoryGb (1) in runner.yaml.';

test.each([
  ['no network', '', OFFLINE, 'skipped'],
  ['no browser', '', tap({ a: "browserType.launch: Executable doesn't exist at /x" }), 'skipped'],
  ['no database', '', 'Error: connect ECONNREFUSED 127.0.0.1:5432', 'skipped'],
  ['a server that the change broke', '', OWN_SERVER, 'regressed'],
  ['a server that the base lacks too', OWN_SERVER, OWN_SERVER, 'skipped'],
  ['a limit that only the change hits', '', KILLED, 'regressed'],
  ['a limit that the base hits too', KILLED, KILLED, 'skipped'],
  ['no network, and a new failure', OFFLINE, `${OFFLINE}\nError: wrong sum`, 'regressed'],
  [
    'no network, and an old failure',
    tap({ a: OFFLINE, b: 'x' }),
    tap({ a: OFFLINE, b: 'x' }),
    'pre-existing',
  ],
  [
    'a type error that quotes a cause',
    '',
    `a.ts(1,1): error TS2322: "${OFFLINE}" is no number.`,
    'regressed',
  ],
])('a check that meets %s', (_, before, after, verdict) => {
  expect(resultOf([before, after]).verdict).toBe(verdict);
});

test("a fixer gets the failures that are not the environment's, and that came twice", () => {
  const { detail, signature } = resultOf([
    '',
    tap({ a: OFFLINE, b: 'wrong', c: 'unlucky' }),
    tap({ b: 'wrong' }),
  ]);
  expect(detail).toMatch(/^b: wrong/);
  expect(signature).toBe(resultOf(['', tap({ b: 'wrong' })]).signature);
});

test('a failure that does not come again is flaky, unless a linter was disturbed by the checks beside it', () => {
  expect(resultOf(['Error: old', 'Error: old\nError: new', 'Error: old']).verdict).toBe('flaky');
  expect(resultOf(['', 'Error: new', ''], 'test', false).verdict).toBe('flaky');
  expect(resultOf(['', 'Error: new', ''], 'lint', false).verdict).toBe('passed');
});

test.each([
  ['node-spec', 'test/a.test.js'],
  ['vitest-json', 'test/a.test.js'],
  ['jest', 'test/a.test.js'],
  ['pytest-junit', 'test_a.py'],
  ['unittest', 'test_a.py'],
  ['go-test-verbose', 'sums/a_test.go'],
  ['cargo-test', 'tests/a.rs'],
])('with %s, only a test of the new file that ran and failed confirms a finding', (name, path) => {
  const runs = recorded(name);
  const failures = (run) => compare(runOf(''), { ...runOf(run.output), reading: readingOf(run) }).failures;
  expect([
    isFailureOf({ path, content: 'Test_ancient' }, failures(runs.old)),
    isFailureOf({ path: 'other.test.js', content: '' }, failures(runs.old)),
    isFailureOf({ path, content: 'Test_ancient' }, failures(runs.broken)),
  ]).toEqual([true, false, false]);
});

test.each([
  [tap({ mean: 'meen is not defined' }), false],
  [tap({ mean: 'lib.meen is not a function' }), false],
  [tap({ mean: "Cannot read properties of undefined (reading 'length')" }), true],
  ['a.test.js(1,1): error TS2322: Wrong type.', false],
  ['SyntaxError: Unexpected token', false],
  ['FAIL: the mean is wrong', true],
])('whether %j confirms a finding', (output, confirms) => {
  expect(isFailureOf({ path: 'a.test.js', content: 'mean' }, read(output).diagnostics)).toBe(confirms);
});
