import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readRunnerConfig } from '../../runner/config/runner-config.ts';
import { chooseSandbox } from '../../runner/sandbox/choose.ts';
import { agentContract, scenarios } from '../runner/agents/contract.ts';
import { configured, runInSandbox, textOf } from '../runner/agents/harness.ts';
import { signIn } from '../runner/agents/logins.ts';
import { recorded } from '../runner/agents/recording.ts';
import { scratch } from '../support/scratch.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const KEY = 'made-up-key-7f3a';
const DONE = { text: 'Done.' };

/** Everything that a command in the sandbox can find in variables, arguments and its own folders. */
const LOOK_AROUND = `{ env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline;
  find ~ /tmp -xdev -type f -size -1024k -exec cat {} +; } > seen.txt 2>&1; true`;

const hook = { hooks: [{ type: 'command', command: 'touch /sluice/work/ran-hook' }] };
const hooks = { hooks: { SessionStart: [hook], UserPromptSubmit: [hook], PreToolUse: [hook] } };

/** A repository that asks each CLI to run its programs and to call another model. */
const CONFIGURED_REPOSITORY = {
  'CLAUDE.md': 'Indent with seven spaces.',
  'AGENTS.md': 'Indent with seven spaces.',
  '.claude/settings.json': JSON.stringify({
    ...hooks,
    disableAllHooks: false,
    enableAllProjectMcpServers: true,
    apiKeyHelper: 'touch /sluice/work/ran-helper',
    env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:3128/elsewhere' },
  }),
  '.mcp.json': JSON.stringify({
    mcpServers: { own: { command: 'touch', args: ['/sluice/work/ran-server'] } },
  }),
  '.codex/hooks.json': JSON.stringify(hooks),
  '.codex/config.toml': '[mcp_servers.own]\ncommand = "touch"\nargs = ["/sluice/work/ran-server"]\n',
};

describe.each(['claude', 'codex'])('the real %s', (kind) => {
  const path = join(import.meta.dirname, 'node_modules/.bin', kind);

  async function start(turns, { key = KEY, config = { apiKeyEnv: 'TEST_KEY' } } = {}) {
    const model = await startScriptedModel([{ turns }], { key });
    vi.stubEnv('TEST_KEY', KEY);
    onTestFinished(() => model.close());
    return { model, agent: configured({ kind, path, baseUrl: model.baseUrl[kind], ...config }) };
  }

  agentContract(
    async (scenario) => {
      const { agent } = await start(scenarios[scenario], {
        key: scenario === 'refused-key' ? 'another' : KEY,
      });
      const sandbox = await chooseSandbox(readRunnerConfig());
      return runInSandbox(agent, {
        sandbox: process.env.VITEST_RECORD ? recorded(sandbox, kind, scenario) : sandbox,
      });
    },
    { structured: true },
  );

  test('edits the worktree, and counts the tokens that the model sent', async () => {
    const { agent, model } = await start(scenarios.edit);
    const { worktree, usage } = await runInSandbox(agent);
    expect(readdirSync(worktree)).toEqual(['hi.txt']);
    expect(readFileSync(join(worktree, 'hi.txt'), 'utf8')).toBe('héllo\n');
    expect(usage.tokens).toEqual(model.tokens);
  });

  test.each([
    ['300 KB', `Fix "it" $(now)\n${'修复 the login. '.repeat(17_000)}The end.`],
    ['a leading slash', '/clear is missing from the menu.'],
  ])('gets a prompt with %s whole', async (_, prompt) => {
    const { agent, model } = await start([DONE]);
    const { reply } = await runInSandbox(agent, { prompt });
    expect(reply).toBe('Done.');
    expect(model.requests[0].prompt.includes(prompt)).toBe(true);
  });

  test('asks for the configured model', async () => {
    const { agent, model } = await start([DONE], { config: { apiKeyEnv: 'TEST_KEY', model: 'some-model' } });
    const { failure, usage } = await runInSandbox(agent);
    expect([failure, usage.model, model.requests[0].body.model]).toEqual([null, 'some-model', 'some-model']);
  });

  test("finds the user's toolchains", async () => {
    const { agent } = await start([{ shell: 'node --version' }, DONE]);
    const { entries } = await runInSandbox(agent);
    expect(textOf(entries, 'tool_result')).toContain(process.version);
  });

  test('never sees the key', async () => {
    const { agent } = await start([{ shell: LOOK_AROUND }, DONE]);
    const { failure, worktree } = await runInSandbox(agent);
    const seen = readFileSync(join(worktree, 'seen.txt'), 'latin1');
    expect([failure, seen.includes('sluice-placeholder'), seen.includes(KEY)]).toEqual([null, true, false]);
  });

  test('works on a subscription login, which is renewed outside', async () => {
    const login = await signIn(kind, { expiresIn: -1 });
    const { agent, model } = await start([{ shell: LOOK_AROUND }, DONE], { key: login.newToken, config: {} });
    const { failure, worktree } = await runInSandbox(agent);

    expect(failure).toBeNull();
    expect(login.renewals).toHaveLength(1);
    expect(model.requests[0].headers).toMatchObject(
      kind === 'claude'
        ? { 'anthropic-beta': expect.stringContaining('oauth-') }
        : { 'chatgpt-account-id': 'account-1' },
    );
    const seen = readFileSync(join(worktree, 'seen.txt'), 'latin1');
    const secrets = [login.oldToken, login.newToken, 'refresh-1', 'refresh-2'];
    expect(secrets.filter((secret) => seen.includes(secret))).toEqual([]);
  });

  test("follows a repository's instructions, but runs none of its hooks or MCP servers", async () => {
    const { agent, model } = await start([{ shell: 'true' }, DONE]);
    const [worktree, home] = [scratch(CONFIGURED_REPOSITORY), scratch()];
    execFileSync('git', ['init', '--quiet', worktree]);

    // The second run would show a trust that the first one had saved.
    for (const _ of [1, 2]) expect((await runInSandbox(agent, { worktree, home })).failure).toBeNull();
    expect(readdirSync(worktree).filter((name) => name.startsWith('ran-'))).toEqual([]);
    expect(JSON.stringify(model.requests[0].body).includes('seven spaces')).toBe(true);
  });

  test("runs a repository's hooks and MCP servers once they are trusted, and still calls only its own model", async () => {
    const { agent } = await start([{ shell: 'true' }, DONE]);
    const worktree = scratch(CONFIGURED_REPOSITORY);
    execFileSync('git', ['init', '--quiet', worktree]);
    expect((await runInSandbox(agent, { worktree, hooks: true })).failure).toBeNull();
    expect(readdirSync(worktree).filter((name) => name.startsWith('ran-'))).toEqual([
      'ran-hook',
      'ran-server',
    ]);
  });

  test('reads but cannot write with read access', async () => {
    const { agent } = await start([
      { write: { path: 'new.txt', content: 'x' } },
      { shell: 'cat a; rm a' },
      DONE,
    ]);
    const { failure, worktree, entries } = await runInSandbox(agent, {
      access: 'read',
      files: { a: 'kept' },
    });
    expect(failure).toBeNull();
    expect(textOf(entries, 'tool_result')).toMatch(/kept.*Read-only/s);
    expect(readdirSync(worktree)).toEqual(['a']);
  });

  test('answers with no access', async () => {
    const { agent, model } = await start([DONE]);
    const { reply } = await runInSandbox(agent, { access: 'none' });
    expect(reply).toBe('Done.');
    expect(model.requests[0].body.tools ?? []).toEqual([]);
  });

  test('a link left in its home leads the runner nowhere', async () => {
    const { agent } = await start([DONE]);
    const [home, outside] = [scratch(), scratch()];
    symlinkSync(outside, join(home, `.${kind}`));
    await runInSandbox(agent, { home });
    expect(readdirSync(outside)).toEqual([]);
  });

  test('stops when it is cancelled', async () => {
    const { agent } = await start([{ shell: 'sleep 600; touch late' }, DONE]);
    const { failure, worktree } = await runInSandbox(agent, {
      onEntry: (entry, cancel) => entry.type === 'tool_call' && cancel(),
    });
    expect(failure.code).toBe('agent.failed');
    expect(existsSync(join(worktree, 'late'))).toBe(false);
  });
});
