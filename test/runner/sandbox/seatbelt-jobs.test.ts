import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Terms } from '../../../core/protocol/terms.ts';
import { Mailbox } from '../../../runner/agents/mailbox.ts';
import { allow } from '../../../runner/config/allowed.ts';
import { jobHandlers } from '../../../runner/jobs/handlers.ts';
import { makeRepository, withChecks } from '../../support/repository.ts';
import { scratch } from '../../support/scratch.ts';

// A runner on Linux refuses Seatbelt, so its jobs run in this process.
vi.mock('../../../runner/sandbox/choose.ts', async () => {
  const { proveSeatbelt } = await import('../../../runner/sandbox/seatbelt/prove-seatbelt.ts');
  const { wrapForLinux } = await import('./library-on-linux.ts');
  const backEnd = await proveSeatbelt(wrapForLinux);
  return {
    chooseSandbox: async ({ limits }) => ({
      ...backEnd,
      start: (...launch) => backEnd.start(...launch, limits),
    }),
  };
});

function run(type, input) {
  const nothing = () => {};
  const job = { task: '0000000001', work: type.replace('@', '_'), signal: new AbortController().signal };
  return jobHandlers[type](input, {
    ...job,
    terms: () => Terms.parse({}),
    mailbox: new Mailbox(),
    emit: nothing,
    report: nothing,
    attach: nothing,
  });
}

test('an agent and the checks work without fixed paths, and the change holds only what the agent made', async () => {
  process.env.SLUICE_HOME = join(
    scratch({ 'Application Support/sluice/runner.yaml': '' }),
    'Application Support/sluice',
  );
  const command = ['sh', '-ec', 'git log --format=%s >log.txt; grep -c "$HOME" ~/.config/pnpm/rc'];
  writeFileSync(
    join(process.env.SLUICE_HOME, 'runner.yaml'),
    JSON.stringify({ agents: { mine: { kind: 'command', command } } }),
  );
  const { path: repo, git } = makeRepository(
    withChecks({
      history: 'git log --format=%s | grep Start',
      old: 'echo "error in $PWD/a and $HOME/b"; exit 1',
    }),
  );
  allow(repo);

  const start = await run('prepare@1', { repo, base: git('rev-parse', 'HEAD'), dirty: false });
  const made = await run('agent@1', {
    repo,
    checkpoint: start.checkpoint,
    agent: 'mine',
    access: 'write',
    spent: { usd: 0, tokens: 0 },
    prompt: [],
  });
  expect([made.reply, made.change.files.map(({ path }) => path)]).toEqual(['1', ['log.txt']]);
  const { evidence } = await run('checks@1', { repo, checkpoint: made.checkpoint, kept: [] });
  expect(evidence.checks.map(({ verdict }) => verdict)).toEqual(['passed', 'pre-existing']);
});
