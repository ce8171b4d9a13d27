import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blocksByStep } from '../../web/transcript/blocks.ts';
import { EMPTY, extend, firstId, hear, lastId, MAX_WEIGHT, weightOf } from '../../web/transcript/excerpt.ts';

const TEXT = 'x'.repeat(20_000);
const chunk = (id) => ({
  id,
  work: 'w',
  entries: [{ type: 'output', text: TEXT.slice((id * 7919) % TEXT.length) }],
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
    expect(hear(excerpt, chunk(2001), true).chunks).toEqual(excerpt.chunks);
  });

  test('starts afresh after a gap, which can then be fetched', () => {
    const excerpt = hearAll(EMPTY, [chunk(1), chunk(5), chunk(6)], true);
    expect(ids(excerpt.chunks)).toEqual([5, 6]);
    expect(ids(extend(excerpt, range(1, 4)).chunks)).toEqual([1, 2, 3, 4, 5, 6]);
  });
});

describe('blocksByStep', () => {
  const output = (text) => ({ type: 'output', text });

  test('joins the output of steps that ran side by side, each by itself', () => {
    const chunks = [
      { id: 1, work: 'a', entries: [output('he')] },
      { id: 2, work: 'b', entries: [output('other')] },
      { id: 3, work: 'a', entries: [output('llo')] },
    ];
    expect(Object.fromEntries(blocksByStep(chunks))).toMatchObject({
      a: [{ entry: output('hello') }],
      b: [{ entry: output('other') }],
    });
    expect(chunks[0].entries).toEqual([output('he')]);
  });

  test('puts a result with its call, and keeps one whose call is out of sight', () => {
    const call = (id) => ({ type: 'tool_call', id, name: 'Bash', summary: 'ls', text: 'ls' });
    const result = (id) => ({ type: 'tool_result', id, failed: false, text: id });
    const entries = [result('earlier'), call('x'), call('y'), result('x')];
    expect(blocksByStep([{ id: 9, work: 'a', entries }]).get('a')).toEqual([
      { key: '9.0', entry: result('earlier') },
      { key: '9.1', entry: call('x'), result: result('x') },
      { key: '9.2', entry: call('y') },
    ]);
  });
});
