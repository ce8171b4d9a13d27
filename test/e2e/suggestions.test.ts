import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { planningAgent } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { BIN, SHELL_AGENT } from '../support/sluice.ts';
import { adviser, answersSent, askingRepository, heldAdviser, settled } from '../support/suggesting.ts';

const sluice = await sharedSluice();

const ASK = {
  store: { label: 'Where is the cache kept?', type: 'choice', options: ['Disk', 'Memory'], default: 'Disk' },
  why: { label: 'What for?', required: false },
};
const REPLIES = {
  'cache kept': { answer: 'memory', reason: 'The cache is small.' },
  'What for': { answer: 'For speed.\nAnd for less wear.', reason: 'The request says so.' },
};

async function begin({ replies = REPLIES, repo = askingRepository(ASK), ...config } = {}) {
  sluice.configure({ agents: { adviser: adviser(replies) }, ...config });
  return sluice.json('run', 'Speed it up', '--repo', repo.path, '--workflow', 'asks', '--yes');
}
const start = async (options) => settled(sluice, (await begin(options)).id);
const edit = (task, EDITOR) => sluice.cli(['answer', task.id, '--edit', '--json'], { env: { EDITOR } });
const states = ({ suggestions }) => suggestions.map(({ state }) => state);

test('a suggestion is made from tracked files and knowledge pages, with no repository, and --yes takes none', async () => {
  const repo = askingRepository(ASK, {
    'cache.js': 'export const cache = new Map(); // tracked-mark',
    'other.js': 'nothing-mark',
    '.sluice/knowledge/style.md': 'knowledge-mark',
    '.env': 'CACHE_TOKEN=hidden-mark-1234',
    'cache-copy.txt': 'hidden-mark-1234',
  });
  writeFileSync(join(repo.path, 'cache-notes.txt'), 'untracked-mark');
  symlinkSync('.env', join(repo.path, 'cache-link'));
  repo.git('add', 'cache-link');
  repo.git('commit', '-m', 'Link');
  const marks = `$(grep -o '[a-z]*-mark' /tmp/prompt | xargs; ls cache.js 2>/dev/null)`;
  const replies = {
    ...REPLIES,
    'cache kept': `echo '{"answer": "Memory", "sources": ["x"], "reason": "'${`"${marks}"`}'"}'`,
  };
  const task = await start({ repo, replies });

  expect([task.waitingFor, states(task)]).toEqual(['form', ['fresh', 'fresh']]);
  const { reason, sources } = task.suggestions[0].advice;
  expect(reason).toBe('knowledge-mark tracked-mark');
  expect(sources.map(({ kind, path }) => path ?? kind).sort()).toEqual([
    '.sluice/knowledge/style.md',
    '.sluice/workflows/asks.yaml',
    'cache.js',
    'request',
  ]);
  expect(task.agentRuns.map(({ step }) => step)).toEqual(['suggestion', 'suggestion']);
  expect((await sluice.cli(['suggest', task.id])).stdout).toContain(
    '  │ For speed.\n  │ And for less wear.\n',
  );

  const { url } = await sluice.json('share', task.id, '--transcript');
  const shared = await (await sluice.api(`/api/shared/${url.split('/').at(-1)}`)).text();
  expect(shared).toContain('Speed it up');
  expect(shared + (await sluice.cli(['logs', task.id])).stdout).not.toContain('For speed');
});

test("an agent's questions get them from a spare agent, and its gate gets none", async () => {
  const questions = [{ label: 'What for?', blocking: true }];
  const brainstorm = { approach: '', questions };
  sluice.configure({ agents: { cast: planningAgent({ brainstorm }), adviser: adviser(REPLIES) } });
  const repo = makeRepository(withChecks({ test: 'true' }));
  const asked = await sluice.json('run', 'Add it', '--repo', repo.path, '--workflow', 'full');
  expect(await sluice.json('suggest', asked.id)).toMatchObject([{ field: 'q1', state: 'fresh' }]);

  const gate = await sluice.json('run', 'Add it', '--repo', repo.path, '--plan-only');
  expect([gate.waitingFor, gate.suggestions]).toEqual(['form', []]);
});

test('with no agent that can be held to no tools, none is started', async () => {
  const task = await start({ agents: { shell: SHELL_AGENT } });
  expect([states(task), task.agentRuns]).toEqual([['unavailable', 'unavailable'], []]);
  sluice.configure({ agents: { shell: SHELL_AGENT, adviser: adviser(REPLIES) }, suggestions: false });
  expect((await sluice.json('suggest', task.id, '--retry', 'why'))[1].note).toContain('turned them off');
  sluice.configure({ agents: { shell: SHELL_AGENT, adviser: adviser(REPLIES) }, suggestions: 'adviser' });
  expect((await sluice.json('suggest', task.id, '--retry', 'why'))[1].state).toBe('fresh');
});

test('a run that fails or says something unsafe leaves the task waiting, and nothing of what it said', async () => {
  const replies = {
    'cache kept': 'echo its-words; exit 1',
    'What for': { answer: '<b>its-words</b>', reason: 'So.' },
  };
  const task = await start({ replies });
  expect([task.status, states(task)]).toEqual(['waiting', ['failed', 'no_safe_suggestion']]);
  expect(JSON.stringify(task) + (await sluice.cli(['logs', task.id])).stdout).not.toContain('its-words');
});

test('in an editor it is inert until both of its markers are deleted', async () => {
  const [untouched, opened] = [await start(), await start()];
  await edit(untouched, 'true');
  expect(await answersSent(sluice, untouched.id)).toEqual({ store: 'Disk' });

  const half = await edit(opened, `sed -i '$d'`);
  expect(JSON.parse(half.stdout).error.message).toMatch(/line \d+: delete both/);
  expect(readFileSync(/What you wrote is in (.*)\.\n/.exec(half.stderr)[1], 'utf8')).not.toContain(
    'is small',
  );
  const both = await edit(opened, `sed -i -e '/^#[<>]/d' -e 's/^why:/why: Mine./'`);
  expect(JSON.parse(both.stdout).error.message).toContain('why has both');

  await edit(opened, `sed -i '/^#[<>]/d'`);
  expect(await answersSent(sluice, opened.id)).toEqual({ store: 'Memory', why: REPLIES['What for'].answer });
});

test('a sheet whose suggestion went stale while it was open is kept, and not sent', async () => {
  const task = await start();
  const { stdout, stderr } = await edit(
    task,
    `node ${BIN} steer ${task.id} Slower > /dev/null; sed -i '/^#[<>]/d'`,
  );
  expect(JSON.parse(stdout).error.code).toBe('suggestion.stale');
  expect(stderr).toContain('What you wrote is in');
  expect((await sluice.json('show', task.id)).form.id).toBe(task.form.id);
});

/** `sluice answer` on a terminal. Each call waits for some words, and then presses keys. */
function onTerminal(id) {
  const command = `stty cols 120 rows 40; exec node ${BIN} answer ${id}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], {
    env: { ...process.env, SLUICE_HOME: sluice.home },
  });
  onTestFinished(() => child.kill());
  const output = on(child.stdout.setEncoding('utf8'), 'data', { close: ['end'] });
  let unread = '';
  return async (words, keys) => {
    while (!unread.includes(words)) {
      const { value, done } = await output.next();
      if (done) throw new Error(`It ended before "${words}", with: ${unread}`);
      unread += value[0];
    }
    unread = '';
    child.stdin.write(keys);
  };
}
const [ENTER, DOWN] = ['\r', '\u001b[B'];

test('at the prompts it comes after its question, can be declined, restored, used and undone, and a stale one asks first', async () => {
  const { agent, release } = heldAdviser(REPLIES);
  const task = await begin({ agents: { agent } });
  const at = onTerminal(task.id);
  await at('Memory', '');
  release();
  await settled(sluice, task.id);
  await at('Ask for a new suggestion', ENTER);
  await at('Memory', ENTER);
  await at('Ask for a new suggestion', DOWN + ENTER);
  await at('And for less wear.', ENTER + ENTER);
  await at('Change: What for?', DOWN + ENTER);
  await at('Restore the suggestion', DOWN + ENTER);
  await at('Use the suggestion', DOWN + ENTER);
  await at('Memory', ENTER);
  await at('Change: What for?', DOWN + DOWN + ENTER);
  await at('Undo using the suggestion', DOWN + ENTER);
  await at('◆  What for?', ENTER);
  await at('Change: What for?', '');
  await sluice.cli(['steer', task.id, 'Slower']);
  await at('', ENTER);
  await at('Send your answers anyway?', 'y');
  expect(await answersSent(sluice, task.id)).toEqual({ store: 'Memory' });
});
