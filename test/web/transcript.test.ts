import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { search } from '../../durable-objects/tasks/search.ts';
import { EMPTY, extend, firstId, hear, lastId, MAX_WEIGHT, weightOf } from '../../web/transcript/excerpt.ts';
import { rowIndexOf, rowsOf } from '../../web/transcript/rows.ts';

const TEXT = 'x'.repeat(130_000);
const chunk = (id) => ({
  id,
  work: 'w',
  entries: [{ type: 'output', text: TEXT.slice((id * 51_481) % TEXT.length) }],
});
const range = (from, to) =>
  Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => chunk(from + index));
const ids = (chunks) => chunks.map(({ id }) => id);
const hearAll = (excerpt, chunks, following) =>
  chunks.reduce((held, next) => hear(held, next, following), excerpt);

describe('an excerpt', () => {
  test('stays consecutive and bounded through gaps, repeats and late pages', async () => {
    const action = fc.record({
      kind: fc.constantFrom('socket', 'socket', 'page'),
      offset: fc.integer({ min: -40, max: 5 }),
      length: fc.integer({ min: 0, max: 60 }),
      following: fc.boolean(),
    });
    const property = fc.property(fc.array(action, { maxLength: 40, size: 'max' }), (actions) => {
      let excerpt = EMPTY;
      for (const { kind, offset, length, following } of actions) {
        const from = Math.max(1, (kind === 'socket' ? excerpt.newest : firstId(excerpt)) + offset);
        const chunks = range(from, from + length);
        excerpt = kind === 'socket' ? hearAll(excerpt, chunks, following) : extend(excerpt, chunks);
        expect(ids(excerpt.chunks)).toEqual(ids(range(firstId(excerpt), lastId(excerpt))));
        expect(weightOf(excerpt.chunks)).toBeLessThanOrEqual(MAX_WEIGHT);
        expect(lastId(excerpt)).toBeLessThanOrEqual(excerpt.newest);
      }
    });
    await fc.assert(property);
  });

  test('lets a reader page to the start and back, passing every chunk', async () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 300 }),
      fc.integer({ min: 1, max: 100 }),
      (total, size) => {
        let excerpt = hearAll(EMPTY, range(1, total), true);
        while (firstId(excerpt) > 1) {
          const place = firstId(excerpt);
          excerpt = extend(excerpt, range(Math.max(1, place - size), place - 1));
          expect(ids(excerpt.chunks)).toEqual(expect.arrayContaining([place - 1, place]));
        }
        while (lastId(excerpt) < total) {
          const place = lastId(excerpt);
          excerpt = extend(excerpt, range(place + 1, Math.min(total, place + size)));
          expect(ids(excerpt.chunks)).toEqual(expect.arrayContaining([place, place + 1]));
        }
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });

  test('follows the end of endless output', () => {
    const excerpt = hearAll(EMPTY, range(1, 2000), true);
    expect(lastId(excerpt)).toBe(2000);
    expect(firstId(excerpt)).toBeGreaterThan(1900);
  });

  test('keeps the place of a reader who scrolled back', () => {
    const excerpt = hearAll(EMPTY, range(1, 2000), false);
    expect(firstId(excerpt)).toBe(1);
    expect(excerpt.newest).toBe(2000);
    expect(ids(hear(excerpt, chunk(2001), false).chunks)).toEqual(ids(excerpt.chunks));
  });

  test('starts afresh after a gap, which can then be fetched', () => {
    const excerpt = hearAll(EMPTY, [chunk(1), chunk(5), chunk(6)], true);
    expect(ids(excerpt.chunks)).toEqual([5, 6]);
    expect(ids(extend(excerpt, range(1, 4)).chunks)).toEqual([1, 2, 3, 4, 5, 6]);
  });
});

const output = (text) => ({ type: 'output', text });
const call = (id) => ({ type: 'tool_call', id, name: 'Bash', summary: 'ls', text: 'ls' });
const result = (id) => ({ type: 'tool_result', id, failed: false, text: id });
const chunksOf = (texts) =>
  texts.map((text, index) => ({ id: index + 1, work: 'a', entries: [output(text)] }));
const pieces = fc.array(
  fc.string({
    unit: fc.constantFrom('a', 'A', 'b', '.', '\n', '😀'),
    minLength: 1,
    maxLength: 300,
    size: 'max',
  }),
);

describe('rows', () => {
  test('join the output of steps that ran side by side, each by itself', () => {
    const chunks = [
      { id: 1, work: 'a', entries: [output('he')] },
      { id: 2, work: 'b', entries: [output('other')] },
      { id: 3, work: 'a', entries: [output('llo')] },
    ];
    expect(rowsOf(chunks)).toMatchObject([
      { work: 'a', entry: output('hello') },
      { work: 'b', entry: output('other') },
    ]);
    expect(rowsOf(chunks, [{ id: 'b' }, { id: 'a' }]).map(({ work }) => work)).toEqual(['b', 'a']);
    expect(rowsOf(chunks.slice(0, 1))).toMatchObject([{ entry: output('he') }]);
  });

  test('put a result with its call, and keep one whose call is out of sight', () => {
    const entries = [result('earlier'), call('x'), call('y'), result('x')];
    expect(rowsOf([{ id: 9, work: 'a', entries }]).map((row) => [row.entry, row.result?.entry])).toEqual([
      [result('earlier'), undefined],
      [call('x'), result('x')],
      [call('y'), undefined],
    ]);
  });

  test('hold all the output in whole lines, and keep their keys when earlier chunks arrive', async () => {
    const property = fc.property(pieces, (texts) => {
      const chunks = chunksOf(texts);
      const rows = rowsOf(chunks);
      expect(rows.map((row) => row.entry.text).join('')).toBe(texts.join(''));
      for (const { entry } of rows.slice(0, -1)) expect(entry.text).toMatch(/^([^\n]*\n){1,40}$/);
      expect(rows.map(({ key }) => key)).toEqual(
        expect.arrayContaining(rowsOf(chunks.slice(1)).map(({ key }) => key)),
      );
    });
    await fc.assert(property, { seed: 1 });
  });

  test('cut a line without end between characters', () => {
    const rows = rowsOf(chunksOf(Array(20).fill(`x${'😀'.repeat(7000)}`)));
    for (const { entry } of rows) expect(entry.text.length < 8002 && entry.text.isWellFormed()).toBe(true);
  });
});

describe('search', () => {
  test('finds the same wherever the output was cut, and each match lies in its row', async () => {
    const property = fc.property(pieces, fc.constantFrom('aab', 'a.', 'AA', '😀b'), (texts, query) => {
      const chunks = chunksOf(texts);
      const rows = rowsOf(chunks);
      const count = (text) => text.toLowerCase().split(query.toLowerCase()).length - 1;
      const found = search(chunks, query).matches.map((match) => rowIndexOf(match, rows, chunks));
      expect(found).toEqual(rows.flatMap((row, index) => Array(count(row.entry.text)).fill(index)));
    });
    await fc.assert(property, { seed: 1 });
  });

  test('leads to the call that a result belongs to', () => {
    const chunks = [{ id: 1, work: 'a', entries: [call('needle'), call('y'), result('needle')] }];
    const { matches } = search(chunks, 'needle');
    expect(matches.map((match) => rowIndexOf(match, rowsOf(chunks), chunks))).toEqual([0]);
  });

  test('says when it stops short', () => {
    expect(search(chunksOf(['x'.repeat(1000)]), 'x').more).toBe(false);
    expect(search(chunksOf(['x'.repeat(1001)]), 'x')).toMatchObject({
      matches: { length: 1000 },
      more: true,
    });
  });
});
