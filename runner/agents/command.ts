import type { Entry } from '../../core/protocol/transcript.ts';
import { programMounts } from '../sandbox/toolchains.ts';
import type { Agent } from './agent.ts';
import { MAX_REPLY_CHARS, outputEntries, Tail } from './bounds.ts';
import type { CommandConfig } from './config.ts';
import { namedPrograms } from './named-programs.ts';
import { type Launch, type Report, runAgent, UNKNOWN_USAGE } from './run.ts';

/** Any program as an agent: the prompt on its standard input, the reply on its standard output. */
export function commandAgent(name: string, config: CommandConfig): Agent {
  return {
    info: { name, kind: 'command', scripted: false },
    async ready() {},
    run: (request) => runAgent(request, launch(config)),
  };
}

function launch(config: CommandConfig): Launch {
  return {
    command: config.command,
    env: config.env ?? {},
    readOnly: [
      ...namedPrograms(config.command).flatMap((path) => programMounts(path)),
      ...(config.read ?? []).map((path) => ({ source: path, target: path })),
    ],
    follow,
  };
}

async function follow(stdout: AsyncIterable<string>, emit: (entry: Entry) => void): Promise<Report> {
  const reply = new Tail(MAX_REPLY_CHARS);
  for await (const text of stdout) {
    reply.add(text);
    for (const entry of outputEntries(text)) emit(entry);
  }
  return { ending: 'succeeded', reply: reply.text.trim(), usage: UNKNOWN_USAGE };
}
