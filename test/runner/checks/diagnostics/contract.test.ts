import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newDiagnostics, signatureOf } from '../../../../runner/checks/diagnostics/compare.ts';
import { PROJECTS } from './projects.ts';
import { readingOf, recorded } from './recorded.ts';

const NAME_NO_PASSING_TEST = ['vitest', 'playwright', 'pytest', 'pytest-cov', 'unittest', 'go-test'];

describe.each(Object.keys(PROJECTS))('the output of %s', (name) => {
  const runs = recorded(name);
  const [old, moved, more] = [runs.old, runs.moved, runs.more].map(readingOf);
  const words = ({ name, message }) => `${name} ${message}`;

  test('gives its one failure, and nothing else', () => {
    const explained = old.diagnostics.filter(({ kind }) => kind !== 'text');
    expect(explained.map(words)).toEqual([expect.stringContaining('ancient')]);
    const [{ kind, path, message }] = explained;
    expect([kind, message]).toEqual([runs.empty ? 'test' : 'static', expect.stringMatching(/\w/)]);
    if (!name.startsWith('go-test')) expect(Object.keys(PROJECTS[name][1].old)).toContain(path);
  });

  test('keeps a failure old when it moves, with the same signature', () => {
    expect([newDiagnostics(old, moved), newDiagnostics(more, old)]).toEqual([[], []]);
    expect(signatureOf(moved.diagnostics)).toBe(signatureOf(old.diagnostics));
    expect(signatureOf(more.diagnostics)).not.toBe(signatureOf(old.diagnostics));
  });

  test('names a new failure beside an old one alone', () => {
    expect(newDiagnostics(old, more).map(words)).toEqual([expect.stringContaining('fresh')]);
  });

  test('follows a renamed file', () => {
    const path = Object.keys(PROJECTS[name][1].old).at(-1);
    const renamed = path.replace(/a(?=[._])/, 'b');
    const after = readingOf(JSON.parse(JSON.stringify(runs.old).replaceAll(path, renamed)));
    expect(newDiagnostics(old, after, new Map([[path, renamed]]))).toEqual([]);
  });

  test("does not hide another tool's failure before or after it", () => {
    for (const output of [
      `Error: disk 7 is odd\n${runs.old.output}`,
      `${runs.old.output}\nError: disk 7 is odd`,
    ])
      expect(newDiagnostics(old, readingOf({ ...runs.old, output })).map(words)).toContainEqual(
        expect.stringContaining('disk 7'),
      );
  });

  test('is the same in colour, and with Windows line ends', () => {
    const output = runs.more.output.replace(/^.+$/gm, '\u001b[31m$&\u001b[0m\r');
    expect(readingOf({ ...runs.more, output }).diagnostics).toEqual(more.diagnostics);
  });

  test('still shows a crash that cuts it off anywhere', async () => {
    await fc.assert(
      fc.property(fc.nat(runs.old.output.length), (length) => {
        const output = `${runs.old.output.slice(0, length)}\nfatal: out of luck\0\ufffd`;
        expect(newDiagnostics(old, readingOf({ ...runs.old, output }))).not.toEqual([]);
      }),
      { numRuns: 40, seed: 1 },
    );
  });

  if (!runs.empty) return;

  test('counts the tests that ran, and names them if the tool does', () => {
    expect([readingOf(runs.empty).ran, moved.ran]).toEqual([0, name === 'go-test' ? 1 : 3]);
    if (NAME_NO_PASSING_TEST.includes(name)) return;
    const statuses = moved.tests.map(
      (one) => `${/sound|handles_errors|later|ancient/.exec(one.name)} ${one.status}`,
    );
    expect(statuses.sort()).toEqual([
      'ancient failed',
      'handles_errors passed',
      'later skipped',
      'sound passed',
    ]);
  });

  test('tells a file that does not load from a test that fails', () => {
    const fresh = newDiagnostics(old, readingOf(runs.broken));
    expect(fresh.map(({ kind }) => kind)).not.toContain('test');
    expect(fresh.map(words).join()).toContain('helpr');
  });

  if (runs.old.reports.length === 0) return;

  test('needs only the report', () => {
    const [before, after] = [runs.old, runs.more].map((run) => readingOf({ ...run, output: '' }));
    expect(newDiagnostics(before, after).map(words)).toEqual([expect.stringContaining('fresh')]);
  });

  test('shows nothing to be old when the report is cut off', () => {
    const cut = readingOf({ ...runs.old, reports: [runs.old.reports[0].slice(0, -30)] });
    expect(newDiagnostics(cut, cut).map(words).join()).toContain('cannot be shown to be old');
  });
});
