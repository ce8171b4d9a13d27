import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { clis } from '../../runner/agents/clis.ts';
import { Conversation } from '../../runner/agents/conversation.ts';
import { Mailbox } from '../../runner/agents/mailbox.ts';
import { readRunnerConfig } from '../../runner/config/runner-config.ts';
import { chooseSandbox } from '../../runner/sandbox/choose.ts';
import { agentContract, isReplayed, MODELS, scenarios } from '../runner/agents/contract.ts';
import { configured, runInSandbox, textOf } from '../runner/agents/harness.ts';
import { signIn } from '../runner/agents/logins.ts';
import { RECORDED as KINDS, recorded } from '../runner/agents/recording.ts';
import { CONFIGURED_REPOSITORY, skill } from '../runner/agents/repositories.ts';
import { scratch } from '../support/scratch.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const KEY = 'made-up-key-7f3a';
const DONE = { text: 'Done.' };

/** Everything that a command in the sandbox can find in variables, arguments and its own folders. */
const LOOK_AROUND = `{ env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline;
  find ~ /tmp -xdev -name .cache -prune -o -type f -size -1024k -exec cat {} +; } > seen.txt 2>&1; true`;

process.env.TEST_KEY = KEY;
vi.setConfig({ maxConcurrency: 3 });

const models = [];
afterAll(() => Promise.all(models.map((model) => model.close())));

const installed = (program) => join(import.meta.dirname, 'node_modules/.bin', program);

/** Copilot stands in for any ACP agent. It is the one that ends a failed turn as if it had gone well. */
const ACP = {
  command: [installed('copilot'), '--acp', '--no-auto-update'],
  sessions: '.copilot',
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_MODEL: 'some-model',
    COPILOT_PROVIDER_BASE_URL: '$SLUICE_MODEL_URL',
    COPILOT_PROVIDER_API_KEY: '$SLUICE_MODEL_KEY',
  },
};

async function start(kind, turns, { key = KEY, refuses, ...config } = {}) {
  const model = await startScriptedModel([...(refuses ? [{ when: refuses, turns: [] }] : []), { turns }], {
    key,
  });
  models.push(model);
  const program = kind === 'acp' ? ACP : { path: installed(clis[kind].program), model: MODELS[kind] };
  const baseUrl = model.baseUrl[kind] ?? model.url;
  return { model, agent: configured({ kind, ...program, baseUrl, apiKeyEnv: 'TEST_KEY', ...config }) };
}

function repository(files = CONFIGURED_REPOSITORY) {
  const worktree = scratch(files);
  execFileSync('git', ['init', '--quiet', worktree]);
  return worktree;
}

const ranIn = (worktree) => readdirSync(worktree).filter((name) => name.startsWith('ran-'));
const sentTo = (model) => JSON.stringify(model.requests.map(({ body }) => body));
const toolsOf = ({ body }) => JSON.stringify(body.tools ?? []);

describe.concurrent.each(KINDS)('the real %s', (kind) => {
  agentContract(
    async (scenario) => {
      const key = scenario === 'refused-key' ? 'another' : KEY;
      const { agent } = await start(kind, scenarios[scenario], { key });
      const sandbox = await chooseSandbox(readRunnerConfig());
      return runInSandbox(agent, {
        sandbox:
          process.env.VITEST_RECORD && isReplayed(kind, scenario)
            ? recorded(sandbox, kind, scenario)
            : sandbox,
      });
    },
    { kind, isReal: true },
  );

  test("gets the whole prompt, the instructions and the skills, never the key, and runs none of the repository's hooks", async () => {
    const { instructions } = clis[kind]?.layout ?? {};
    const folder = scratch({
      [instructions]: 'MINE-instructions',
      'skills/mine-skill/SKILL.md': skill('mine-skill'),
    });
    const turns = [{ shell: `${LOOK_AROUND}; node --version` }, DONE];
    const { agent, model } = await start(kind, turns, kind === 'acp' ? {} : { folder });
    const [worktree, home, outside] = [repository(), scratch(), scratch()];
    symlinkSync(outside, join(home, (clis[kind]?.layout.folder ?? ACP.sessions).split('/')[0]));
    const before = readdirSync(worktree, { recursive: true }).filter((path) => !path.startsWith('.git/'));
    const prompt = `/clear is missing. Fix "it" $(now)\n${'修复 the login. '.repeat(10_000)}The end.`;

    const { failure, entries } = await runInSandbox(agent, { worktree, home, prompt });
    expect(failure).toBeNull();
    expect(model.requests[0].prompt.includes(prompt)).toBe(true);
    expect(model.requests[0].model).toEqual(MODELS[kind] ?? expect.any(String));
    const wanted = ['seven spaces', 'shared-skill', 'claude-skill', 'github-skill'];
    if (kind !== 'acp') wanted.push('MINE-instructions', 'mine-skill');
    expect(wanted.filter((text) => !sentTo(model).includes(text))).toEqual([]);
    // Sluice cannot know whether an ACP agent reads AGENTS.md by itself.
    if (kind !== 'acp') expect(JSON.stringify(model.requests[0].body).split('seven spaces').length).toBe(2);
    expect(textOf(entries, 'tool_result')).toContain(process.version);

    const seen = readFileSync(join(worktree, 'seen.txt'), 'latin1');
    expect([seen.includes('sluice-placeholder'), seen.includes(KEY)]).toEqual([true, false]);
    const after = readdirSync(worktree, { recursive: true }).filter((path) => !path.startsWith('.git/'));
    expect(after.filter((path) => !before.includes(path))).toEqual(['seen.txt']);
    expect(readdirSync(outside)).toEqual([]);
  });

  test('stops when it is cancelled, resumes in a new home, and counts only the new tokens', async () => {
    // Some write their conversation down a moment later.
    const untilSaved =
      'until grep -rqs first-step ~ --exclude-dir=.cache --exclude-dir=logs; do sleep 0.1; done';
    const turns = [
      { shell: 'echo first-step' },
      { shell: `${untilSaved}; touch started; sleep 600; touch late` },
    ];
    const worktree = scratch();
    const place = { task: kind, agent: kind, step: 'implement', tree: 'a' };
    using first = new Conversation(place);
    const canceller = new AbortController();
    const watcher = watch(worktree, () => canceller.abort());
    const earlier = await start(kind, turns);
    const cancelled = await runInSandbox(earlier.agent, { worktree, conversation: first, canceller });
    watcher.close();
    expect(cancelled.failure).not.toBeNull();
    expect(readdirSync(worktree)).toEqual(['started']);
    first.keep('b', { finished: false });

    using conversation = new Conversation({ ...place, tree: 'b' });
    const { agent, model } = await start(kind, [DONE, DONE, DONE]);
    const { failure, usage, entries } = await runInSandbox(agent, {
      worktree,
      conversation,
      prompt: 'Go on.',
    });
    expect(failure).toBeNull();
    expect(model.requests[0].prompt).toMatch(/Add a greeting.*Go on/s);
    expect(sentTo(model)).toContain('first-step');
    expect(textOf(entries, 'tool_result')).not.toContain('first-step');
    expect(usage.tokens).toEqual(model.tokens);
  });

  test('starts afresh if its conversation is lost, and cannot write with read access', async () => {
    const { agent } = await start(kind, [{ shell: 'cat a; touch b 2>&1' }, DONE]);
    using conversation = new Conversation({ task: `lost ${kind}`, agent: kind, step: 'fix', tree: 'a' });
    await conversation.takeFrom(scratch(), [], '0cb916db-26aa-40f2-86b5-1ba81b225fd2');
    const options = { conversation, access: 'read', files: { a: 'kept' } };
    const { failure, worktree, entries, refusedHosts } = await runInSandbox(agent, options);
    expect([failure, refusedHosts]).toEqual([null, []]);
    expect(textOf(entries, 'tool_result')).toMatch(/kept.*Read-only/s);
    expect(readdirSync(worktree)).toEqual(['a']);
  });

  if (kind === 'acp') return;

  test("runs a repository's hooks and MCP servers once they are trusted, and still calls only its own model", async () => {
    const { agent, model } = await start(kind, [{ shell: 'true' }, DONE]);
    const worktree = repository({ ...CONFIGURED_REPOSITORY, 'CLAUDE.md': 'Be kind.' });
    expect((await runInSandbox(agent, { worktree, hooks: true })).failure).toBeNull();
    expect(ranIn(worktree)).toEqual(['ran-hook', 'ran-server']);
    expect(['seven spaces', 'shared-skill'].filter((text) => !sentTo(model).includes(text))).toEqual([]);
  });

  test('answers with no access, at the effort that was picked', async () => {
    const { agent, model } = await start(kind, [DONE]);
    const { reply } = await runInSandbox(agent, { access: 'none', effort: 'low' });
    expect(reply).toBe('Done.');
    // Qwen lists its tools, and ends the run if one is called.
    if (kind !== 'qwen') expect(toolsOf(model.requests[0])).not.toContain('"name"');
    expect(/effort":"low"/.test(sentTo(model))).toBe(agent.capabilities.effort);
  });
});

describe.concurrent.each(KINDS.filter((kind) => clis[kind]?.capabilities.steering))('steering %s', (kind) => {
  const message = { id: 'm1', text: '/Use tabs instead.' };
  const timesIn = ({ body }) => JSON.stringify(body).split(message.text).length - 1;

  test.each([
    ['before it has started', -1],
    ['while it works', 0],
    ['during its last answer', 2],
  ])('a message that is sent %s reaches the model once', async (_, at) => {
    const delivered = [];
    const mailbox = new Mailbox((id) => delivered.push([id, timesIn(model.requests.at(-1))]));
    const turns = [{ shell: 'true' }, { shell: 'true' }, DONE].map((turn, index) =>
      index === at ? { ...turn, after: () => mailbox.post(message) } : turn,
    );
    const { agent, model } = await start(kind, turns);
    if (at < 0) mailbox.post(message);

    expect((await runInSandbox(agent, { mailbox })).failure).toBeNull();
    // One that loses the race with the end of the turn goes to another run.
    const hasArrived = at < 2 || timesIn(model.requests.at(-1)) > 0;
    expect(delivered).toEqual(hasArrived ? [['m1', 1]] : []);
  });

  test('a message is not delivered if the model refuses the request that holds it', async () => {
    const delivered = [];
    const mailbox = new Mailbox((id) => delivered.push(id));
    const turns = [{ shell: 'true', after: () => mailbox.post(message) }];
    const { agent } = await start(kind, turns, { refuses: message.text });
    expect((await runInSandbox(agent, { mailbox })).failure).not.toBeNull();
    expect(delivered).toEqual([]);
  });
});

const PLUGIN = 'plugins/cache/market/helper/1.0.0';
const OPTIONAL = {
  claude: {
    tool: 'Agent',
    files: {
      [`${PLUGIN}/.claude-plugin/plugin.json`]: '{"name":"helper"}',
      [`${PLUGIN}/skills/plugged-skill/SKILL.md`]: skill('plugged-skill'),
    },
  },
  codex: {
    tool: 'spawn_agent',
    files: {
      [`${PLUGIN}/.codex-plugin/plugin.json`]: '{"name":"helper"}',
      [`${PLUGIN}/skills/plugged-skill/SKILL.md`]: skill('plugged-skill'),
    },
  },
  gemini: {
    tool: 'invoke_agent',
    files: {
      'extensions/helper/gemini-extension.json': '{"name":"helper","version":"1.0.0"}',
      'extensions/helper/skills/plugged-skill/SKILL.md': skill('plugged-skill'),
    },
  },
  opencode: { tool: 'task' },
  qwen: { tool: 'agent' },
  copilot: {
    tool: 'task',
    files: {
      'installed-plugins/market/helper/plugin.json': '{"name":"helper"}',
      'installed-plugins/market/helper/skills/plugged-skill/SKILL.md': skill('plugged-skill'),
    },
  },
};

test.concurrent.each(Object.keys(OPTIONAL))(
  "%s gets sub-agents and the user's plugins only when the owner turns them on",
  async (kind) => {
    const { tool, files } = OPTIONAL[kind];
    for (const isOn of [false, true]) {
      const settings = { folder: scratch(files), subagents: isOn, plugins: isOn };
      const { agent, model } = await start(kind, [DONE], settings);
      await runInSandbox(agent);
      const found = [`"name":"${tool}"`, 'plugged-skill'].map((text) => sentTo(model).includes(text));
      expect(found).toEqual([isOn, isOn && files !== undefined]);
    }
  },
);

test.concurrent.each([
  [
    'gemini',
    ['--acp', '--skip-trust', '--model=gemini-2.5-pro'],
    { GEMINI_API_KEY: '$SLUICE_MODEL_KEY', GOOGLE_GEMINI_BASE_URL: '$SLUICE_MODEL_URL' },
  ],
  [
    'qwen',
    ['--acp', '--auth-type=openai'],
    { OPENAI_API_KEY: '$SLUICE_MODEL_KEY', OPENAI_MODEL: 'some-model' },
  ],
])('%s also edits as an ACP agent that asks for each permission', async (program, args, env) => {
  const { model } = await start('acp', scenarios.edit);
  const config = { command: [installed(program), ...args], env, baseUrl: model.baseUrl[program] };
  const { failure, worktree } = await runInSandbox(
    configured({ kind: 'acp', apiKeyEnv: 'TEST_KEY', ...config }),
  );
  expect([failure, readdirSync(worktree)]).toEqual([null, ['hi.txt']]);
});

test.concurrent.each(['openrouter', 'muse'])('the preset %s works through its rewrite', async (kind) => {
  const { agent, model } = await start(kind, scenarios.edit, { model: 'some-model', subagents: true });
  const { failure, worktree } = await runInSandbox(agent, { effort: 'max' });
  expect([failure, existsSync(join(worktree, 'hi.txt'))]).toEqual([null, true]);
  expect(sentTo(model)).not.toContain(kind === 'muse' ? '"effort":"max"' : '"role":"system"');
});

test.concurrent.each([
  ['anthropic/claude-sonnet-4-5', '/v1'],
  ['google/gemini-2.5-pro', '/v1beta'],
])("opencode asks for %s on its provider's own wire", async (name, prefix) => {
  const { model } = await start('opencode', [DONE]);
  const config = { path: installed('opencode'), baseUrl: model.url + prefix, apiKeyEnv: 'TEST_KEY' };
  const { reply, usage } = await runInSandbox(configured({ kind: 'opencode', model: name, ...config }));
  expect([reply, usage.tokens]).toEqual(['Done.', model.tokens]);
});

test.each(['claude', 'codex'])('%s works on a subscription login, which is renewed outside', async (kind) => {
  const login = await signIn(kind, { expiresIn: -1 });
  const turns = [{ shell: LOOK_AROUND }, DONE];
  const { agent, model } = await start(kind, turns, { key: login.newToken, apiKeyEnv: undefined });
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

// Claude Code and Codex are given the whole of the sandbox by a flag. These decide for each path.
test.concurrent.each(['gemini', 'qwen', 'opencode', 'copilot'])(
  'the real %s reads an attachment with its own tool',
  async (kind) => {
    const attachments = ['one', 'two'].map((id) => ({
      source: scratch({ 'a.txt': `WORDS-${id}` }),
      target: `/sluice/attachments/${id}`,
    }));
    const { agent, model } = await start(kind, [{ read: '/sluice/attachments/two/a.txt' }, DONE]);
    expect((await runInSandbox(agent, { attachments })).failure).toBeNull();
    expect(sentTo(model)).toContain('WORDS-two');
  },
);
