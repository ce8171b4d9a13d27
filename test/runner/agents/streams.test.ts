import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { relayOutput } from '../../../runner/agents/bounds.ts';
import { jsonLines } from '../../../runner/agents/json-lines.ts';

async function* inPieces(text, size) {
  for (let start = 0; start < text.length; start += size) yield text.slice(start, start + size);
}

test('JSON lines come out the same however the stream is cut', async () => {
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom('a\u2028b', 'a\r\nb', '😀'));
  await fc.assert(
    fc.asyncProperty(
      fc.array(value),
      fc.integer({ min: 1, max: 50 }),
      fc.boolean(),
      async (values, size, ended) => {
        const lines = values.map((each) => JSON.stringify(each));
        const stream = inPieces(lines.join('\n') + (ended ? '\n' : ''), size);
        const parsed = await Array.fromAsync(jsonLines(stream, (entry) => expect.unreachable(entry.text)));
        expect(parsed).toEqual(lines.map((line) => JSON.parse(line)));
      },
    ),
  );
});

test('a line longer than any string can be is left out with a note, and the next is read', async () => {
  async function* stream() {
    const megabyte = 'x'.repeat(1_000_000);
    for (let count = 0; count < 600; count++) yield megabyte;
    yield '\n{"next":true}\n';
  }
  const entries = [];
  expect(await Array.fromAsync(jsonLines(stream(), (entry) => entries.push(entry)))).toEqual([
    { next: true },
  ]);
  expect(entries).toEqual([
    { type: 'note', text: 'A line of 600000000 characters from the agent was left out.' },
  ]);
});

test('raw output is passed on whole, in entries that fit and never split a character', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(3), fc.nat(20_000), async (letters, faces) => {
      const text = 'a'.repeat(letters) + '😀'.repeat(faces);
      const pieces = [];
      const tail = await relayOutput(inPieces(text, 1_000_000), (entry) => pieces.push(entry.text), 100);
      expect(pieces.join('') === text).toBe(true);
      expect(pieces.every((piece) => piece.length <= 16_000 && piece.isWellFormed())).toBe(true);
      expect(tail.endsWith(text.slice(-100))).toBe(true);
    }),
  );
});
