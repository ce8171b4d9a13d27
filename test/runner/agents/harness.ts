import { join } from 'node:path';
import { AgentConfig } from '../../../runner/agents/config.ts';
import { Mailbox } from '../../../runner/agents/mailbox.ts';
import { listAgents } from '../../../runner/agents/registry.ts';
import { readRunnerConfig } from '../../../runner/config/runner-config.ts';
import { chooseSandbox } from '../../../runner/sandbox/choose.ts';
import { scratch } from '../../support/scratch.ts';

/** The agent for one entry of `runner.yaml`. */
export function configured(config) {
  return listAgents({ tested: AgentConfig.parse(config) })[0];
}

/** A new executable file that holds a shell script, and answers `--version`. */
export function program(script, version = '') {
  return join(
    scratch({ program: `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\n${script}\n` }),
    'program',
  );
}

/** Runs an agent in the real sandbox. `onEntry` gets each entry and a function that cancels the run. */
export async function runInSandbox(agent, options = {}) {
  const { prompt = 'Add a greeting.', access = 'write', files, home = scratch(), onEntry } = options;
  const worktree = options.worktree ?? scratch(files);
  const entries = [];
  const canceller = options.canceller ?? new AbortController();
  const result = await agent.run({
    prompt,
    access,
    sandbox: options.sandbox ?? (await chooseSandbox(readRunnerConfig())),
    confinement: {
      worktree: { path: worktree, writable: access === 'write' },
      home,
      readOnly: options.attachments ?? [],
      signal: canceller.signal,
    },
    attachments: options.attachments?.map(({ target }) => target),
    allow: [],
    mailbox: options.mailbox ?? new Mailbox(),
    conversation: options.conversation,
    effort: options.effort,
    hooks: options.hooks ?? false,
    emit(entry) {
      entries.push(entry);
      onEntry?.(entry, () => canceller.abort());
    },
  });
  return { ...result, entries, worktree };
}

export function textOf(entries, type) {
  return entries
    .filter((entry) => entry.type === type)
    .map((entry) => entry.text)
    .join('');
}
