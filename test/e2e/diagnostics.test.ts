import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { writes } from '../support/sluice.ts';

const sluice = await sharedSluice();
const verdicts = (task) => Object.fromEntries(task.checks.map((check) => [check.name, check.verdict]));
const logOf = async (task) => (await sluice.cli(['logs', task.id])).stdout;

const suite = (...tests) =>
  `const test = require('node:test'), assert = require('node:assert'), lib = require('./lib.js');\n${tests.join('\n')}`;
const one = (name, body, how = 'test') => `${how}('${name}', () => {\n  ${body};\n});`;
const DOUBLES = one('doubles', 'assert.equal(lib.double(2), 4)');
const ANCIENT = one('ancient', 'assert.ok(false)');
const LIB = 'exports.double = (n) => n * 2;';
const project = (tests, command = 'node --test', files = {}) =>
  makeRepository({ ...withChecks({ test: command }), 'lib.js': LIB, 'a.test.js': suite(...tests), ...files });

describe('verdicts', () => {
  test('a new failure among old ones is named alone, and an old one stays old in a renamed file', async () => {
    const repo = project([DOUBLES, ANCIENT]);
    const broken = await sluice.run(repo, writes({ 'lib.js': 'exports.double = (n) => n * 3;' }), '--yes');
    expect(broken.checks[0]).toMatchObject({
      verdict: 'regressed',
      detail: expect.stringMatching(/^a.test.js:2: doubles: .*6 == 4/),
    });
    expect(broken.checks[0].detail).not.toContain('ancient');

    const moved = await sluice.run(repo, 'mv a.test.js b.test.js', '--yes');
    expect([verdicts(moved), moved.warnings]).toEqual([{ test: 'pre-existing' }, []]);
  });

  test('a failure that does not come again is flaky, and neither passes nor spends a fix round', async () => {
    // Runs share nothing but the runner's PATH.
    const fails = 'echo too $((1 + 1)) early; until command -v ready; do sleep 0.02; done; false';
    const repo = makeRepository(withChecks({ test: `test ! -e a.txt || command -v ready || { ${fails}; }` }));
    const { id } = await sluice.run(repo, 'touch a.txt', '--yes', '--detach');
    await sluice.printed(id, 'too 2 early');
    writeFileSync(join(process.env.PATH, 'ready'), '', { mode: 0o755 });
    const task = await sluice.json('wait', id);
    expect([task.status, verdicts(task), task.agentRuns.length]).toEqual(['waiting', { test: 'flaky' }, 1]);
  });

  test.each([
    ['never had tests', { 'a.test.js': null }, 'touch b.txt', 'skipped'],
    ['lost its tests', {}, 'rm -f a.test.js', 'regressed'],
  ])('a check that %s is no pass', async (_, files, script, verdict) => {
    const repo = project([DOUBLES]);
    if ('a.test.js' in files) repo.git('rm', 'a.test.js') && repo.commit({});
    const task = await sluice.run(repo, script, '--yes');
    expect([task.status, verdicts(task)]).toEqual(['waiting', { test: verdict }]);
    expect(task.checks[0].detail).toContain('No test ran.');
  });

  test('a failure of the environment holds the task, and spends no fix round', async () => {
    const task = await sluice.run(
      project([DOUBLES]),
      writes({ 'b.test.js': suite(one('fills', "require('fs').writeFileSync('/dev/full', 'x')")) }),
      '--yes',
    );
    expect([task.status, verdicts(task), task.agentRuns.length]).toEqual(['waiting', { test: 'skipped' }, 1]);
    expect(task.checks[0].detail).toMatch(/^The disk is full/);
  });

  test('a report counts even if the command exits with 0, and is not read through a link or from the change', async () => {
    const report = '<testsuite><testcase name="adds"><failure message="Wrong sum"/></testcase></testsuite>';
    const outside = makeRepository({ 'report.xml': report });
    const checks = {
      written: { run: 'test ! -e result || cp result a.xml', report: '*.xml' },
      committed: { run: 'true', report: 'result' },
      linked: { run: `sleep 0.05; ln -s ${outside.path} out`, report: 'out/report.xml' },
    };
    const task = await sluice.run(makeRepository(withChecks(checks)), writes({ result: report }), '--yes');
    expect(verdicts(task)).toEqual({ written: 'regressed', committed: 'passed', linked: 'passed' });
    expect(task.checks[0].detail).toBe('adds: Wrong sum');
  });

  test('one new failure in the middle of 30 MB of binary and coloured output is found', async () => {
    const noise = 'yes "$(printf \'\\033[1m%0200d\\377\' 0)" | head -c 15000000; echo';
    const run = `echo error: old; ${noise}; test ! -e a.txt || echo error: new; ${noise}; false`;
    const { id } = await sluice.run(
      makeRepository(withChecks({ test: { run, blocking: false } })),
      'touch a.txt',
    );
    expect((await sluice.json('show', id)).checks[0]).toMatchObject({
      verdict: 'regressed',
      detail: expect.stringMatching(/^error: new/),
    });
  });
});

describe('order', () => {
  // Neither can end unless the other runs at the same time.
  const meets = (own, other) => ({
    run: `test -e built; echo ${own} one; touch ${own}; until test -e ${other}; do sleep 0.01; done; echo ${own} two`,
    after: 'build',
    timeoutMinutes: 0.3,
  });

  test('checks run together once what they need has ended, and their lines are not mixed', async () => {
    const repo = makeRepository(withChecks({ build: 'touch built', a: meets('a', 'b'), b: meets('b', 'a') }));
    const task = await sluice.run(repo, 'touch c.txt', '--yes');
    expect(verdicts(task)).toEqual({ build: 'passed', a: 'passed', b: 'passed' });
    expect(await logOf(task)).toMatch(/^a one\na two\n.*\nb one\nb two$/m);
  });

  test("none counts that may have seen another's rewrite, even one that was undone", async () => {
    const wait = (file) => `for n in $(seq 20); do test -e ${file} || sleep 0.01; done`;
    const checks = {
      format: `cp README.md old; echo good > README.md; touch ready; ${wait('seen')}; cp old README.md; rm ready`,
      test: { run: `${wait('ready')}; cp README.md seen; ! grep bad seen`, after: [], blocking: false },
    };
    const task = await sluice.run(makeRepository(withChecks(checks)), 'echo bad > README.md');
    expect(verdicts(task)).toEqual({ format: 'passed', test: 'regressed' });
  });
});

describe('tests that no longer run', () => {
  const guarded = (how) => suite(DOUBLES, `if (lib.isOn) ${one('halves', 'assert.equal(4 / 2, 2)')}`, how);
  const OPTIONAL = "test('triples', { skip: !lib.isOn }, () => {});";

  test('are named, though no test file was touched', async () => {
    const repo = project([], undefined, {
      'lib.js': `${LIB} exports.isOn = true;`,
      'a.test.js': guarded(OPTIONAL),
    });
    const task = await sluice.run(repo, writes({ 'lib.js': LIB }), '--yes');
    expect([task.status, ...task.warnings.map(({ code, message }) => `${code} ${message}`)]).toEqual([
      'waiting',
      'tests.removed These tests ran on the base, and no longer do: halves.',
      'tests.skipped These tests ran on the base, and are now skipped: triples.',
    ]);
  });

  test('are told from those that were moved or renamed, but not from those that were swapped', async () => {
    const TYPES = one('is a function', "assert.match(typeof lib.double, /^function$/, 'must be callable')");
    const repo = project([DOUBLES, TYPES]);
    const files = {
      'a.test.js': suite(DOUBLES.replace('doubles', 'makes twice')),
      'b.test.js': suite(TYPES),
    };
    expect(await sluice.run(repo, writes(files), '--yes')).toMatchObject({ status: 'done', warnings: [] });

    const swapped = await sluice.run(
      repo,
      writes({ 'a.test.js': suite(DOUBLES, one('other', 'lib')) }),
      '--yes',
    );
    expect(swapped.warnings).toEqual([
      { code: 'tests.removed', message: expect.stringContaining('is a function') },
    ]);
  });
});

describe('proof', () => {
  test('shows which changed tests fail without the change, and which changed lines no test ran', async () => {
    const reporters = '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=lcov';
    const command = `node --test --experimental-test-coverage ${reporters} --test-reporter-destination=lcov.info`;
    const files = {
      'lib.js': `${LIB}\nexports.half = (n) => {\n  if (n < 0) {\n    throw new Error('negative');\n  }\n  return n / 2;\n};`,
      'more.js': 'exports.one = 1;',
      'a.test.js': suite(
        DOUBLES,
        one('halves', 'assert.equal(lib.half(4), 2)'),
        one('proves nothing', 'assert.ok(lib.double)'),
      ),
      'b.test.js': `require('./more.js');\n${suite(one('needs a new file', 'assert.ok(lib)'))}`,
    };
    const { status, insights } = await sluice.run(project([DOUBLES], command), writes(files), '--yes');
    expect([status, insights.gaps]).toEqual(['done', []]);
    expect(insights.proofs).toEqual([
      { path: 'a.test.js', name: 'halves', before: 'failed', after: 'passed' },
      { path: 'a.test.js', name: 'proves nothing', before: 'passed', after: 'passed' },
      { path: 'b.test.js', name: 'needs a new file', before: 'failed', after: 'passed' },
    ]);
    expect(insights.uncovered).toEqual([{ path: 'lib.js', ranges: [{ from: 4, to: 5 }] }]);
  });

  test('is of the whole check where its tool names no test', async () => {
    const repo = makeRepository({ ...withChecks({ test: 'sh test.sh' }), 'test.sh': 'true' });
    const { insights } = await sluice.run(repo, writes({ 'test.sh': 'test -e a.txt', 'a.txt': '' }), '--yes');
    expect(insights.proofs).toMatchObject([{ path: 'test.sh', before: 'failed', after: 'passed' }]);
  });

  test('costs no run if the change edits no test', async () => {
    const task = await sluice.run(project([DOUBLES]), 'echo >> lib.js', '--yes');
    expect([task.insights.proofs, task.insights.uncovered]).toEqual([[], null]);
    expect((await logOf(task)).match(/\$ node --test/g)).toHaveLength(2);
  });
});
