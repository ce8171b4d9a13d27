import { isAbsolute } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { MODEL_URL } from '../network/gateway.ts';
import { isProgram, which } from '../sandbox/which.ts';
import {
  ANY_INFERENCE,
  eitherKeyHeader,
  metered,
  modelRoute,
  PLACEHOLDER_KEY,
  requiredVariable,
} from './accounts/account.ts';
import type { Agent } from './agent.ts';
import { MAX_REPLY_CHARS, relayOutput } from './bounds.ts';
import type { CommandConfig } from './config.ts';
import { commandMounts, readMounts } from './mounts.ts';
import { type Launch, type Report, runAgent, type Session } from './run.ts';
import { UNKNOWN_USAGE } from './usage.ts';

/** Any program as an agent: the prompt on its standard input, the reply on its standard output. */
export function commandAgent(name: string, config: CommandConfig): Agent {
  return {
    info: { name, kind: 'command', scripted: false },
    capabilities: {
      steering: false,
      resume: false,
      vision: config.vision ?? false,
      effort: false,
      toolless: config.toolless,
    },
    async ready() {
      launch(config);
    },
    describe: async () => ({
      version: null,
      model: null,
      subscription: false,
      install: '',
      signIn: config.apiKeyEnv ? `Set ${config.apiKeyEnv}.` : '',
      carried: [],
      leftOut: [],
    }),
    run: async (request) => runAgent(request, launch(config)),
  };
}

function launch(config: CommandConfig): Launch {
  const [program = '', ...args] = config.command;
  const command = [locate(program), ...args];
  const { env, model } = modelAccess(config);
  return {
    command,
    env: { ...config.env, ...env },
    readOnly: [...commandMounts(command), ...readMounts(config)],
    model,
    converse,
  };
}

function locate(program: string): string {
  // A relative path names a file in the worktree, which does not exist yet.
  if (program.includes('/') && !isAbsolute(program)) return program;
  const path = isAbsolute(program) ? program : which(program);
  return path && isProgram(path) ? path : fail('agent.not_found', `the program ${program}`);
}

function modelAccess({ baseUrl, apiKeyEnv }: CommandConfig): Pick<Launch, 'env' | 'model'> {
  if (!baseUrl) return { env: {} };
  const headers = apiKeyEnv ? eitherKeyHeader(requiredVariable(apiKeyEnv)) : {};
  return {
    env: {
      SLUICE_MODEL_URL: MODEL_URL,
      ANTHROPIC_BASE_URL: MODEL_URL,
      OPENAI_BASE_URL: MODEL_URL,
      ...(apiKeyEnv && { [apiKeyEnv]: PLACEHOLDER_KEY }),
    },
    model: modelRoute(metered(baseUrl, headers), { inference: ANY_INFERENCE }),
  };
}

async function converse({ prompt, stdin, stdout, emit }: Session): Promise<Report> {
  stdin.end(prompt);
  const reply = await relayOutput(stdout, emit, MAX_REPLY_CHARS);
  return { ending: 'succeeded', reply: reply.trim(), usage: UNKNOWN_USAGE };
}
