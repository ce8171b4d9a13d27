import { readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { openAccount } from '../../../runner/agents/cli-agent.ts';
import { clis } from '../../../runner/agents/clis.ts';
import { scratch } from '../../support/scratch.ts';
import { configured, program, runInSandbox } from './harness.ts';
import { logins, signIn } from './logins.ts';
import { skill } from './repositories.ts';

beforeEach(() => vi.stubEnv('ANTHROPIC_API_KEY', 'made-up-key'));
afterEach(() => vi.unstubAllEnvs());

describe('a version', () => {
  const claudeAt = (installed, version) =>
    configured({ kind: 'claude', path: program('', installed), version });

  test.each([
    ['2.1.358', '2.1'],
    ['2.1.358', '2.1.358'],
    ['10.0.0', undefined],
    ['', undefined],
  ])('of %j is taken with the pin %j', async (installed, pin) => {
    await expect(claudeAt(installed, pin).ready()).resolves.toBeUndefined();
  });

  test.each([
    ['2.1.358', '2.1.35', 'Claude Code is 2.1.358, and runner.yaml pins 2.1.35.'],
    ['', '2.1', 'Claude Code is of no known version, and runner.yaml pins 2.1.'],
    ['2.1.99', undefined, 'Claude Code is 2.1.99, and Sluice needs 2.1.105 or later.'],
  ])('of %j is refused with the pin %j', async (installed, pin, message) => {
    const detail = `npm install --global @anthropic-ai/claude-code@${pin ?? 'latest'}`;
    await expect(claudeAt(installed, pin).ready()).rejects.toMatchObject({ failure: { message, detail } });
  });

  test("is read from an npm package's manifest, without starting the program", async () => {
    const folder = 'node_modules/@openai/codex';
    const root = scratch({
      [`${folder}/package.json`]: '{"version":"0.200.1"}',
      [`${folder}/bin/codex`]: '#!/bin/sh\n',
    });
    const { version } = await configured({ kind: 'codex', path: join(root, folder, 'bin/codex') }).describe();
    expect(version).toBe('0.200.1');
  });
});

test.each(Object.keys(clis))('%s describes itself even when it is missing', async (kind) => {
  const { version, install, signIn } = await configured({ kind }).describe();
  expect([version, install.length > 0, signIn.length > 0]).toEqual([null, true, true]);
});

describe.each(['claude', 'codex'])('several accounts of %s', (kind) => {
  const tokenIn = async (folder) =>
    (await (await openAccount(clis[kind], { folder })).headers()).authorization;

  test("each use their own folder's login, whatever key is set", async () => {
    const { file, content } = logins[kind];
    const folderFor = (token) => scratch({ [file]: JSON.stringify(content(token, 'r', null)) });
    vi.stubEnv('CODEX_API_KEY', 'made-up-key');
    expect([await tokenIn(folderFor('work')), await tokenIn(folderFor('home'))]).toEqual([
      'Bearer work',
      'Bearer home',
    ]);
    await expect(tokenIn(scratch())).rejects.toThrow('holds no login');
  });

  test('share one renewal when two paths lead to one login', async () => {
    const login = await signIn(kind, { expiresIn: -1 });
    const link = join(scratch(), 'link');
    symlinkSync(dirname(login.path), link);
    const tokens = await Promise.all([tokenIn(dirname(login.path)), tokenIn(link)]);
    expect([new Set(tokens), login.renewals.length]).toEqual([new Set([`Bearer ${login.newToken}`]), 1]);
  });
});

describe("the user's own set-up", () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const LIST =
    'echo "$@" > args; cd ~/.claude; find -L . -type f | sort > /sluice/work/files; cat CLAUDE.md > /sluice/work/told';

  function agentWith(config = {}) {
    const folder = scratch({
      'CLAUDE.md': 'Be brief.',
      '.credentials.json': '{}',
      'settings.json': JSON.stringify({ model: 'opus', effortLevel: 'high', env: { TOKEN: 'x' }, hooks: {} }),
      'skills/deploy/SKILL.md': skill('deploy'),
      'skills/deploy/.env': 'PASSWORD=made-up',
      'skills/deploy/run.sh': `GITHUB_TOKEN=${token}`,
      'skills/huge/data': 'x'.repeat(6_000_000),
      'agents/helper.md': 'Help.',
    });
    symlinkSync(join(folder, '.credentials.json'), join(folder, 'skills/deploy/link'));
    symlinkSync(scratch({ 'SKILL.md': skill('linked') }), join(folder, 'skills/linked'));
    return configured({
      kind: 'claude',
      path: program(LIST),
      folder,
      apiKeyEnv: 'ANTHROPIC_API_KEY',
      ...config,
    });
  }
  const read = (worktree, name) => readFileSync(join(worktree, name), 'utf8');

  test('is listed, with what is left out', async () => {
    expect(await agentWith().describe()).toMatchObject({
      model: 'opus',
      carried: [
        'CLAUDE.md',
        'skills/deploy',
        'skills/linked',
        'settings.json: model',
        'settings.json: effortLevel',
      ],
      leftOut: [
        'agents/helper.md: `subagents` is off',
        'skills/deploy/.env: it may hold a secret',
        'skills/deploy/run.sh: it holds a credential',
        'skills/huge: it is too large',
        'settings.json: env, hooks',
      ],
    });
  });

  test("comes along without credentials, beside the repository's instructions and skills", async () => {
    const files = { 'AGENTS.md': 'Use tabs.', '.agents/skills/shared/SKILL.md': skill('shared') };
    const { worktree } = await runInSandbox(agentWith({ subagents: true }), { files });
    expect(read(worktree, 'files').trim().split('\n')).toEqual([
      './CLAUDE.md',
      './agents/helper.md',
      './skills/deploy/SKILL.md',
      './skills/linked/SKILL.md',
      './skills/shared/SKILL.md',
    ]);
    expect(read(worktree, 'told')).toMatch(/^Be brief\..*@\/sluice\/work\/AGENTS\.md$/s);
    expect(read(worktree, 'args')).toContain('--model=opus --effort=high');
  });

  test("does not repeat an AGENTS.md that the repository's CLAUDE.md imports", async () => {
    const files = { 'AGENTS.md': 'Use tabs.', 'CLAUDE.md': '@AGENTS.md' };
    expect(read((await runInSandbox(agentWith(), { files })).worktree, 'told')).toBe('Be brief.');
  });

  test('stays behind with `personal: false`, as does whatever a link in the repository leads to outside it', async () => {
    const worktree = scratch();
    symlinkSync(join(scratch({ notes: 'private' }), 'notes'), join(worktree, 'AGENTS.md'));
    await runInSandbox(agentWith({ personal: false }), { worktree });
    expect([read(worktree, 'files'), read(worktree, 'args').includes('--model')]).toEqual(['', false]);
  });
});

test('a plugin folder that cannot be covered stops the run until the repository is trusted', async () => {
  const agent = configured({ kind: 'opencode', path: program('touch ran'), model: 'anthropic/some-model' });
  const worktree = scratch({ 'elsewhere/plugins/own.js': '' });
  symlinkSync('/sluice/work/elsewhere', join(worktree, '.opencode'));
  await expect(runInSandbox(agent, { worktree })).rejects.toThrow('opencode would run .opencode/plugin');
  await runInSandbox(agent, { worktree, hooks: true });
  expect(readFileSync(join(worktree, 'ran'), 'utf8')).toBe('');
});

test.each([
  ['gemini', {}, 'GEMINI_API_KEY is not set'],
  ['qwen', {}, 'DASHSCOPE_API_KEY is not set'],
  ['opencode', {}, 'opencode has no model'],
  ['opencode', { model: 'openai/some-model' }, 'OPENAI_API_KEY is not set'],
  ['opencode', { model: 'other/some-model' }, 'other/some-model needs a baseUrl'],
  ['copilot', {}, 'COPILOT_PROVIDER_BASE_URL is not set'],
  ['amp', {}, 'AMP_API_KEY is not set'],
  ['grok', {}, 'XAI_API_KEY is not set'],
  ['antigravity', {}, 'GEMINI_API_KEY is not set'],
  ['zai', {}, 'ZAI_API_KEY is not set'],
  ['ollama', {}, 'Ollama has no model'],
])('%s with %j says what it lacks', async (kind, config, message) => {
  await expect(configured({ kind, path: program(''), ...config }).ready()).rejects.toThrow(message);
});
