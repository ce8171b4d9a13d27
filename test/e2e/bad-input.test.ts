import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice } from '../support/sluice.ts';

const sluice = await sharedSluice();
afterEach(() => sluice.configure({}));

const good = makeRepository({}).path;
const empty = scratch();
execFileSync('git', ['init', '-q', empty]);
const withConfig = (text) => makeRepository({ '.sluice/config.yaml': text }).path;

async function expectRefusal(args, words, options = {}) {
  const { code, stdout, stderr } = await sluice.cli(args, options);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^.+\n$/);
  expect(stderr).toMatch(words);
  expect(await sluice.json('list')).toEqual([]);
  expect(await sluice.json('allow')).toEqual([]);
  expect(existsSync(join(sluice.home, 'repositories'))).toBe(false);
}

test.each([
  ['not a repository', ['x', '--repo', scratch()], /is not a git repository\. .*git init/],
  ['a missing folder', ['x', '--repo', '/no/such/folder'], /is not a git repository/],
  ['a password in an address', ['x', '--repo', 'https://me:pw@127.0.0.1/a.git'], /credential helper/],
  ['no commits', ['x', '--repo', empty], /has no commits\. Make a first commit/],
  ['an unknown base', ['x', '--repo', good, '--base', 'nope'], /no branch, tag or commit called nope/],
  ['an option as the base', ['x', '--repo', good, '--base=--all'], /called --all/],
  ['an unknown agent', ['x', '--repo', good, '--agent', 'nope'], /no agent called nope\. .*sluice agents/],
  [
    'an unknown workflow',
    ['x', '--repo', good, '--workflow', 'nope'],
    /no workflow called nope\. See `sluice workflow list`/,
  ],
  ['an unknown check', ['x', '--repo', good, '--must-pass', 'nope'], /no check called nope/],
  ['an empty request', [' \n', '--repo', good], /The request is empty\. Say what/],
  [
    'broken YAML',
    ['x', '--repo', withConfig('setup: a\nchecks:\n\ttest: b\n')],
    /^\.sluice\/config\.yaml, line 3: /,
  ],
  ['a misspelt key', ['x', '--repo', withConfig('setup: a\n\ncheks: b\n')], /config\.yaml, line 3: .*cheks/],
  [
    'a wrong value',
    ['x', '--repo', withConfig('checks:\n  a: b\n  c: { run: d, blocking: maybe }')],
    /line 3: checks\.c\.blocking/,
  ],
  ['an unknown option', ['x', '--nope'], /unknown option/],
])('%s gets one line, and leaves nothing behind', (_, args, words) => expectRefusal(['run', ...args], words));

test('a request past the limit is refused', () =>
  expectRefusal(['run', '-', '--repo', good], /larger than 1 MiB/, { input: 'x'.repeat(3_000_000) }));

test('with no agent installed, it points to one and to the demo', async () => {
  sluice.configure({ agents: {} });
  await expectRefusal(['run', 'x', '--repo', good], /No coding agent is installed\. .*sluice demo/);
});

test('a broken runner.yaml is named with its line', async () => {
  writeFileSync(
    join(sluice.home, 'runner.yaml'),
    'sandbox: auto\nagents:\n  mine:\n    kind: command\n    command: 7\n',
  );
  await expectRefusal(['run', 'x', '--repo', good], /runner\.yaml, line 5: agents\.mine\.command/);
});

test.each(['show', 'wait', 'logs', 'diff', 'approve', 'merge', 'cancel'])(
  '%s of an unknown task',
  (command) => expectRefusal([command, 'nope'], /There is no task nope\./),
);

test('with --json, a refusal is one JSON value too', async () => {
  expect(await sluice.json('show', 'nope')).toMatchObject({ error: { code: 'task.not_found' } });
  expect(await sluice.json('reject', 'nope')).toMatchObject({ error: { code: 'request.invalid' } });
});

test('a second `up` on the same data folder is refused, even if its record is gone', async () => {
  await expectRefusal(['up', '--no-open'], /already running/);
  const record = JSON.stringify(sluice.record());
  writeFileSync(join(sluice.home, 'service.json'), '');
  const { code, stderr } = await sluice.cli(['up', '--no-open']);
  writeFileSync(join(sluice.home, 'service.json'), record);
  expect([code, stderr]).toEqual([2, expect.stringContaining('already running')]);
  expect(await sluice.json('list')).toEqual([]);
});

test('a taken port is named', async () => {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const { code, stderr } = await makeSluice().cli(['up', '--no-open', '--port', String(port)]);
  server.close();
  expect([code, stderr]).toEqual([2, `Port ${port} is taken. Choose another with --port.\n`]);
});

test('a data folder that cannot be made is named', async () => {
  const home = join(scratch({ file: '' }), 'file', 'sluice');
  const { code, stderr } = await sluice.cli(['up', '--no-open'], { env: { SLUICE_HOME: home } });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Sluice cannot write to ${home}.`)]);
});
