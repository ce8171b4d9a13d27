import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scrubber } from '../../durable-objects/tasks/sharing/scrubber.ts';

const scrub = new Scrubber('/disk2/alice/my big project');

test.each([
  ['see /home/alice/code/a.ts:12', 'see [path]:12'],
  ['"/Users/Alice Smith/Library/Application Support/x" is gone', '"[path]" is gone'],
  ['in /disk2/alice/my big project, or /disk2/alice/other', 'in [path], or [path]'],
  ['PATH=/usr/bin/x:/home/alice/bin', 'PATH=/usr/bin/x:[path]'],
  ['-/home/alice/x\n+~/alice/x', '-[path]\n+[path]'],
  ['(file:///home/alice/a.js)', '([path])'],
  ['cc -I/home/alice/include', 'cc -I[path]'],
  ['"a\\n/home/alice" \x1b[31m/home/alice\x1b[0m', '"a\\n[path]" \x1b[31m[path]\x1b[0m'],
  ['C:\\Users\\alice\\x', '[path]'],
  ['at file:///sluice/work/src/a.js:1 in /sluice/work', 'at src/a.js:1 in .'],
  ['+alice.b+x@mail.example.co.uk, <élise@example.fr>.', '+[address], <[address]>.'],
  ['from 203.0.113.7:22 and 2001:db8::7 ', 'from [address]:22 and [address] '],
  ['like https://x.example/tasks/0123456789 does', 'like https://x.example/tasks/[hidden] does'],
  [`/shared/sluice_${'a'.repeat(40)}`, expect.not.stringContaining('aaaa')],
])('%j loses what is private', (text, expected) => {
  expect(scrub.written(text)).toEqual(expected);
  expect(scrub.printed(text)).toEqual(expected);
});

test.each([
  'diff --git a/src/home/a.ts b/src/home/a.ts\n--- /dev/null\n@@ -0,0 +1 @@\n+#!/usr/bin/env node\n',
  "import a from '../home/a.ts'; // and/or ./tmp/b </div>",
  'https://example.com/home/about http://127.0.0.1:80/a/b',
  '+@app.route zod@4.6.7 @scope/name logo@2x.png at 12:30:45.',
])('%j stays as it is', (text) => {
  expect(scrub.written(text)).toBe(text);
  expect(scrub.printed(text)).toBe(text);
});

test('a route stays in a request, and a path under any root goes from output', () => {
  expect(scrub.written('Add GET /api/users')).toBe('Add GET /api/users');
  expect(scrub.printed('no /nfs7/alice/x')).toBe('no [path]');
});

test('a path stays hidden wherever the output is cut', async () => {
  const text = 'one /home/QQQ/QQ.txt two /elsewhere/QQ/Q three\n';
  const property = fc.property(fc.uniqueArray(fc.nat(text.length)), (cuts) => {
    const ends = [...cuts.toSorted((a, b) => a - b), text.length];
    const shown = ends.map((end, index) => {
      const start = ends[index - 1] ?? 0;
      return scrub.printed(text.slice(start, end), text.slice(0, start));
    });
    expect(shown.join('')).toMatch(/^one [^Q]+ two [^Q]+ three\n$/);
  });
  await fc.assert(property, { seed: 1 });
});

test('long runs of one character do not stall it', () => {
  for (const unit of ['a', 'a.', '/', '/a', '/a B', 'a@', '1.', '2a0a:', '~/', ' '])
    expect(scrub.printed(unit.repeat(50_000))).not.toBe('');
});
