import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch, writeFiles } from '../../support/scratch.ts';
import { startScriptedModel } from '../../support/scripted-model.ts';
import { configured, runInSandbox, textOf } from './harness.ts';

const shell = (script, config) => configured({ kind: 'command', command: ['sh', '-c', script], ...config });

afterEach(() => vi.unstubAllEnvs());

test('gets a 300 KB prompt whole on standard input, in the worktree', async () => {
  const prompt = `"$(touch x)"\n${'修复 login '.repeat(25_000)}`;
  const { failure, reply, worktree } = await runInSandbox(shell('cat > prompt.txt'), { prompt });
  expect({ failure, reply }).toEqual({ failure: null, reply: '' });
  expect(readFileSync(join(worktree, 'prompt.txt'), 'utf8') === prompt).toBe(true);
});

test('need not read its prompt', async () => {
  const result = await runInSandbox(shell('echo done'), { prompt: 'x'.repeat(3_000_000) });
  expect(result).toMatchObject({ failure: null, reply: 'done' });
});

test('streams both outputs, and replies with standard output alone', async () => {
  const { reply, entries } = await runInSandbox(shell('echo out; echo err >&2'));
  expect(reply).toBe('out');
  expect(entries.map((entry) => entry.text).sort()).toEqual(['err\n', 'out\n']);
});

test('fails on a non-zero exit, with its last words', async () => {
  const { failure } = await runInSandbox(shell('echo Done.; echo broken >&2; exit 3'));
  expect(failure).toMatchObject({ message: 'The agent failed: it exited with code 3.', detail: 'broken' });
});

test('names a usage limit that ends its error output', async () => {
  const { failure } = await runInSandbox(
    shell(`printf 'hello\\nERROR: You’ve hit your usage limit.\\n' >&2; exit 1`),
  );
  expect(failure.code).toBe('agent.usage_limit');
});

test('ends although a child keeps its output open', async () => {
  expect(await runInSandbox(shell('sleep 600 & echo done'))).toMatchObject({ failure: null, reply: 'done' });
});

test('is never a success when it is cancelled', async () => {
  const { failure } = await runInSandbox(shell('echo working; sleep 600'), {
    onEntry: (_, cancel) => cancel(),
  });
  expect(failure.code).toBe('agent.failed');
});

test('keeps only the end of a flood as its reply, and says so', async () => {
  const { reply, entries } = await runInSandbox(shell('yes | head -c 5000000; printf end'));
  expect(reply).toMatch(/^\[4936003 earlier characters left out] ….*end$/s);
  expect(textOf(entries, 'output')).toHaveLength(5_000_003);
});

test('cannot write with read access', async () => {
  const { failure, worktree } = await runInSandbox(shell('touch new'), { access: 'read' });
  expect([failure.code, existsSync(join(worktree, 'new'))]).toEqual(['agent.failed', false]);
});

test("gets the owner's variables and folders, and none of the runner's", async () => {
  vi.stubEnv('PRIVATE', 'secret');
  const folder = scratch({ 'notes.txt': 'notes' });
  const agent = shell(`echo $LEVEL$PRIVATE; cat ${folder}/*; ! touch ${folder}/new`, {
    env: { LEVEL: 3 },
    read: [folder],
  });
  expect(await runInSandbox(agent)).toMatchObject({ failure: null, reply: '3\nnotes' });
});

describe('a script in the home folder', () => {
  const home = homedir();
  writeFiles(home, {
    agent: '#!/bin/sh\necho ran\n',
    plain: 'echo ran\n',
    'My Tools/agent.mjs': 'console.log("ran")\n',
    secret: 'private',
  });

  test.each([
    ['as the program', [`${home}/agent`]],
    ['as an argument', [process.execPath, '--no-warnings', `${home}/My Tools/agent.mjs`]],
    ['after an interpreter', ['sh', '-e', `${home}/plain`]],
    ['inside a shell string', ['sh', '-c', `true&&${home}/agent;true`]],
    ['quoted inside a shell string', ['sh', '-c', `node "${home}/My Tools/agent.mjs" </dev/null`]],
    ['escaped inside a shell string', ['sh', '-c', `node ${home}/My\\ Tools/agent.mjs`]],
  ])('runs when it is named %s', async (_, command) => {
    const result = await runInSandbox(configured({ kind: 'command', command }));
    expect(result).toMatchObject({ failure: null, reply: 'ran' });
  });

  test('is read-only, and shows nothing beside it, even what the command mentions', async () => {
    const { reply } = await runInSandbox(shell(`echo >> ${home}/agent || ls -A ${home}; cat ${home}/secret`));
    expect(reply).toBe('agent');
  });
});

describe('with a model', () => {
  async function call(path) {
    const model = await startScriptedModel([{ turns: [{ text: 'Hello.' }] }]);
    onTestFinished(() => model.close());
    vi.stubEnv('MY_KEY', model.key);
    const script = `fetch(process.env.SLUICE_MODEL_URL + '${path}', {
      method: 'POST', headers: { 'x-api-key': process.env.MY_KEY }, body: '{"messages":[]}',
    }).then((response) => console.log(response.status, process.env.MY_KEY))`;
    const config = {
      kind: 'command',
      command: ['node', '-e', script],
      baseUrl: model.url,
      apiKeyEnv: 'MY_KEY',
    };
    return (await runInSandbox(configured(config))).reply;
  }

  test('reaches it without seeing the key', async () => {
    expect(await call('/v1/messages')).toBe('200 sluice-placeholder');
  });

  test('can use the key for nothing but inference', async () => {
    expect(await call('/v1/files')).toBe('403 sluice-placeholder');
  });
});
