import { expect, test, vi } from 'vitest';
import { jobs } from '../../../core/protocol/jobs.ts';
import { Terms } from '../../../core/protocol/terms.ts';
import { Mailbox } from '../../../runner/agents/mailbox.ts';
import { inHome } from '../../../runner/home.ts';
import { agent } from '../../../runner/jobs/agent.ts';
import { prepare } from '../../../runner/jobs/prepare.ts';
import { makeRepository } from '../../support/repository.ts';
import { makeSluice } from '../../support/sluice.ts';
import { program } from '../agents/harness.ts';

/** It speaks like Claude Code, and replies with the first message that follows its prompt. */
const ECHOES_A_MESSAGE = `read -r prompt
echo '{"type":"system","subtype":"init","session_id":"s"}'
echo working >&2
read -r message
echo "$message" | sed 's/.*"content":\\("[^"]*"\\).*/{"type":"result","subtype":"success","is_error":false,"result":\\1}/'`;

test('a running agent is told to wrap up, 15 minutes before its deadline', async () => {
  vi.stubEnv('KEY', 'made-up-key');
  const repo = makeRepository({ 'README.md': 'Hello' });
  const claude = { kind: 'claude', path: program(ECHOES_A_MESSAGE, '99.0.0'), apiKeyEnv: 'KEY' };
  await makeSluice({ home: inHome(), config: { agents: { claude } } }).cli(['allow', repo.path]);

  const working = Promise.withResolvers();
  const job = {
    task: '0000000001',
    work: 't0_1',
    signal: new AbortController().signal,
    terms: () => Terms.parse({}),
    mailbox: new Mailbox(),
    emit: working.resolve,
    report() {},
    attach() {},
  };
  const { checkpoint } = await prepare({ repo: repo.path, base: repo.git('rev-parse', 'main') }, job);
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const prompt = [{ trust: 'sluice', text: 'Work.' }];
  const spent = { usd: 0, tokens: 0 };
  const result = agent({ repo: repo.path, checkpoint, agent: 'claude', access: 'write', prompt, spent }, job);
  await Promise.race([working.promise, result]);

  const [ring] = timers.mock.calls.find(([, ms]) => ms === jobs['agent@1'].limitMs - 15 * 60_000);
  ring();
  expect((await result).reply).toMatch(/^About fifteen minutes are left/);
});
