import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withContext } from '../../web/diff/context.ts';
import { editsWithin } from '../../web/diff/edits.ts';
import { tokenize } from '../../web/diff/highlight/tokens.ts';
import { parseDiff } from '../../web/diff/parse.ts';
import { splitRows } from '../../web/diff/rows.ts';
import { treeRows } from '../../web/diff/tree.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

/** What the real git prints for a change to a folder that held `files`. */
function gitDiff(files, change, { context = 3, quotePath = true } = {}) {
  const cwd = scratch(files);
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  const before = git('write-tree').trim();
  change(cwd);
  git('add', '-A');
  return git('-c', `core.quotePath=${quotePath}`, 'diff', '--cached', '-M', `-U${context}`, before);
}

const ENDINGS = { lf: '\n', crlf: '\r\n', none: '' };
const side = (lines, number) =>
  lines
    .filter((line) => line[number] !== null)
    .map((line) => line.text + ENDINGS[line.ending])
    .join('');

describe('parseDiff', () => {
  test('numbers the lines of each hunk', () => {
    const text = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');
    const changed = text.replace('line 2\n', '').replace('line 19\n', 'nineteen\n');
    const [file] = parseDiff(gitDiff({ f: text }, (cwd) => writeFiles(cwd, { f: changed }), { context: 1 }));

    expect(file).toMatchObject({ path: 'f', status: 'modified', added: 1, removed: 2 });
    expect(file.lines.map((line) => [line.kind, line.oldNumber, line.newNumber])).toEqual([
      ['hunk', null, null],
      ['context', 1, 1],
      ['removed', 2, null],
      ['context', 3, 2],
      ['hunk', null, null],
      ['context', 18, 17],
      ['removed', 19, null],
      ['added', null, 18],
      ['context', 20, 19],
    ]);
  });

  test.each([true, false])('reads every kind of change, with quotePath=%s', (quotePath) => {
    const files = { gone: 'bye\n', 'old "name"': 'kept\n', 'run.sh': 'true\n', 'z.png': '\0a' };
    const change = (cwd) => {
      rmSync(join(cwd, 'gone'));
      renameSync(join(cwd, 'old "name"'), join(cwd, 'né b'));
      chmodSync(join(cwd, 'run.sh'), 0o755);
      writeFiles(cwd, { 'z.png': '\0b', '資料/計画 1.md': '' });
    };
    expect(parseDiff(gitDiff(files, change, { quotePath }))).toMatchObject([
      { path: 'gone', status: 'deleted', removed: 1 },
      { path: 'né b', from: 'old "name"', status: 'renamed', lines: [] },
      { path: 'run.sh', status: 'modified', oldMode: '100644', newMode: '100755' },
      { path: 'z.png', binary: true },
      { path: '資料/計画 1.md', status: 'added', lines: [] },
    ]);
  });

  const pieces = (...choices) =>
    fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 12, size: 'max' });
  const name = pieces('a', ' ', ' b', '"', '\\', '\t', '\n', 'é', '計', '😀', '\u202e', '1').map((parts) =>
    parts.join(''),
  );
  const content = pieces(
    '\n',
    '\n',
    '\r\n',
    '\r',
    '\u2028',
    'x',
    '++ b/x',
    '-- a/x',
    '@@ -1 +1 @@',
    '\\ No',
    'diff --git a/x b/x',
  ).map((parts) => parts.join(''));

  test('gives back both sides of any file, under any name', async () => {
    const entry = fc.tuple(name, content, content).filter(([, before, after]) => before !== after);
    const entries = fc.uniqueArray(entry, { selector: ([path]) => path, minLength: 15, maxLength: 15 });
    const property = fc.property(entries, fc.boolean(), (files, quotePath) => {
      const before = Object.fromEntries(files.map(([path, text]) => [path, text]));
      const after = Object.fromEntries(files.map(([path, , text]) => [path, text]));
      const parsed = parseDiff(gitDiff(before, (cwd) => writeFiles(cwd, after), { context: 99, quotePath }));
      const read = (number) =>
        Object.fromEntries(parsed.map((file) => [file.path, side(file.lines, number)]));
      expect(read('oldNumber')).toEqual(before);
      expect(read('newNumber')).toEqual(after);
    });
    await fc.assert(property, { numRuns: 15 });
  });

  test('keeps the whole files of a diff that is cut anywhere', () => {
    const text = gitDiff({ a: '1\n', é: '1\n' }, (cwd) => writeFiles(cwd, { a: '2\n', é: '2\n', z: '3' }));
    const whole = parseDiff(text);
    for (let length = 0; length < text.length; length++) {
      const complete = parseDiff(text.slice(0, length)).slice(0, -1);
      expect(complete).toEqual(whole.slice(0, complete.length));
    }
  });
});

describe('editsWithin', () => {
  function marked(...rows) {
    const [{ lines }] = parseDiff(['diff --git a/f b/f', '@@ -1 +1 @@', ...rows].join('\n'));
    return [...editsWithin(lines)].map(([line, span]) => line.text.slice(...span));
  }

  test('marks whole words', () => {
    expect(marked('-const total = 1;', '+const totals = 1;')).toEqual(['total', 'totals']);
  });

  test('marks a repeated insertion once', () => {
    expect(marked('-f(a, a)', '+f(a, a, a)')).toEqual(['', ', a']);
  });

  test('marks nothing in unrelated or unevenly replaced lines', () => {
    expect(marked('-    return first;', '+    throw new Error(second)')).toEqual([]);
    expect(marked('-let a = 1;', '+let a = 2;', '+let b = 3;')).toEqual([]);
  });
});

test('opening the gaps in any order gives back both whole files, unified and split', async () => {
  const fates = fc.array(fc.constantFrom(...'kkkkkkkkkkkkkkkkkkkkkkkkard'), {
    minLength: 1,
    maxLength: 90,
    size: 'max',
  });
  const files = fc.array(fc.tuple(fates, fc.boolean()), { minLength: 20, maxLength: 20 });
  const property = fc.property(files, fc.array(fc.nat(40), { minLength: 9 }), (plans, steps) => {
    const version = (without) =>
      Object.fromEntries(
        plans.map(([plan, ends], index) => {
          const lines = plan.flatMap((fate, at) =>
            fate === without ? [] : `${index} ${at} ${fate === 'r' ? without : ''}`,
          );
          return [`f${index}`, lines.join('\n') + (ends ? '\n' : '')];
        }),
      );
    const [before, after] = [version('a'), version('d')];
    for (const file of parseDiff(gitDiff(before, (cwd) => writeFiles(cwd, after)))) {
      const ranges = [];
      const shown = () => withContext(file, true, ranges, ranges.length > 0 ? after[file.path] : undefined);
      for (
        let gap = shown().find((line) => line.gap)?.gap;
        gap;
        gap = shown().find((line) => line.gap)?.gap
      ) {
        const step = steps[ranges.length % steps.length];
        ranges.push(step % 2 && !gap.isLast ? [gap.to - step, gap.to] : [gap.from, gap.from + step]);
      }
      for (const [half, number, text] of [
        [0, 'oldNumber', before],
        [1, 'newNumber', after],
      ]) {
        const lines = splitRows(shown()).flatMap((row) => row[half] ?? []);
        expect(side(shown(), number)).toBe(text[file.path]);
        expect(side(lines, number)).toBe(text[file.path]);
        expect(lines.map((line) => line[number])).toEqual(lines.map((_, index) => index + 1));
      }
    }
  });
  await fc.assert(property, { numRuns: 8, seed: 7 });
});

test('tokens cover each line exactly, also within a comment of several lines', () => {
  const lines = ['/* a', '', 'b */ const s = "<b>\r😀"; // \u2028'];
  const tokens = tokenize('src/a.test.TS', lines);
  expect(tokens.map((line) => line.at(-1)?.[0] ?? 0)).toEqual(lines.map((line) => line.length));
  expect(tokens[2].slice(0, 3)).toEqual([
    [4, 'hljs-comment'],
    [5, ''],
    [10, 'hljs-keyword'],
  ]);
  for (const path of ['notes.unknown', 'constructor', '__proto__']) expect(tokenize(path, lines)).toEqual([]);
});

test('the file tree puts folders first, joins lone ones, and folds', () => {
  const entries = ['z.md', 'src/a/b/two.ts', 'src/a/b/one.ts', 'src/a/bc/x.ts', 'src.ts'].map(
    (path, index) => [path, index],
  );
  const outline = (folded) =>
    treeRows(entries, folded).map(({ depth, name, index }) => `${' '.repeat(depth)}${name}${index ?? '/'}`);
  expect(outline([])).toEqual([
    'src/a/',
    ' b/',
    '  one.ts2',
    '  two.ts1',
    ' bc/',
    '  x.ts3',
    'src.ts4',
    'z.md0',
  ]);
  expect(outline(['src/a/'])).toEqual(['src/a/', 'src.ts4', 'z.md0']);
});
