import { buffer, text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Launcher } from '../../../runner/git/launcher.ts';

const launcherOf = (script) => new Launcher(['sh', '-c', script, 'sh'], { PATH: process.env.PATH });

async function finish({ stdout, stderr, code }) {
  const [out, err] = await Promise.all([buffer(stdout), text(stderr)]);
  return { out, err, code: await code };
}

test('words, bytes and exit codes arrive as they are, each with its own command', async () => {
  const launcher = launcherOf('code=$1; shift; cat; printf "[%s]" "$@" >&2; exit $code');
  const word = fc.oneof(
    fc.stringMatching(/^[!-~]{1,12}$/),
    fc.constantFrom('*', '$(exit)', '`exit`', '\\', "'", '"', '~', '$MARK', ';', '>x', '#'),
  );
  const call = fc.record({
    code: fc.integer({ min: 0, max: 255 }),
    words: fc.array(word, { minLength: 1 }),
    input: fc.option(fc.uint8Array({ maxLength: 200_000, size: 'max' }), { nil: undefined }),
  });
  const check = async ({ code, words, input }) => {
    const result = await finish(launcher.start([String(code), ...words], input));
    expect(result.out.equals(input ?? Buffer.alloc(0))).toBe(true);
    expect([result.code, result.err]).toEqual([code, words.map((each) => `[${each}]`).join('')]);
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(call, { maxLength: 5 }),
      async (calls) => void (await Promise.all(calls.map(check))),
    ),
    { seed: 1, numRuns: 15 },
  );
});

test('it does not take words that a line would lose', () => {
  expect(['', 'a b', 'a\nb', 'a\tb', 'é'].filter((word) => Launcher.carries([word]))).toEqual([]);
});

test('a shell is used again, and replaced once it is killed', async () => {
  const launcher = launcherOf('echo $PPID; [ "$1" = stay ] || kill -9 $PPID');
  const shell = async (word) => String((await finish(launcher.start([word]))).out);
  const first = await shell('stay');
  expect(await shell('stay')).toBe(first);
  expect((await finish(launcher.start(['die']))).code).toBe(null);
  expect(await shell('stay')).toMatch(new RegExp(`^(?!${first})\\d+\n$`));
});

test('a reader who stops early ends the command, and the next gets none of its output', async () => {
  const launcher = launcherOf('exec "$@"');
  const endless = launcher.start(['yes']);
  for await (const _ of endless.stdout) break;
  expect(await endless.code).toBe(null);
  expect(String((await finish(launcher.start(['echo', 'next']))).out)).toBe('next\n');
});
