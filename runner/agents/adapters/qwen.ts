import { MODEL_URL } from '../../network/gateway.ts';
import {
  bearer,
  CHAT_INFERENCE,
  metered,
  PLACEHOLDER_KEY,
  requiredVariable,
  variable,
} from '../accounts/account.ts';
import { readStream } from '../claude/conversation.ts';
import { type Cli, option } from '../cli.ts';

const DASHSCOPE_API = 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1';
/** They would move the work out of the worktree, or put it off until after the run. */
const UNUSABLE_TOOLS = ['enter_worktree', 'exit_worktree', 'cron_create', 'loop_wakeup'];

export const qwen: Cli = {
  title: 'Qwen Code',
  program: 'qwen',
  package: '@qwen-code/qwen-code',
  signIn: 'Set DASHSCOPE_API_KEY, or give it `baseUrl`, `apiKeyEnv` and `model`.',
  oldest: '0.24.0',
  capabilities: { steering: false, resume: true, vision: false, effort: false, toolless: true },
  layout: {
    folder: '.qwen',
    variable: 'QWEN_HOME',
    instructions: 'QWEN.md',
    skills: 'skills',
    subagents: 'agents',
    plugins: 'extensions',
    settings: { file: 'settings.json', model: 'model.name' },
    conversation: ['projects'],
  },
  // Only safe mode stops a repository's commands, and it reads no instructions or skills either.
  finds: ({ hooks }) => (hooks ? ['AGENTS.md', '.qwen/skills'] : []),
  needsBriefing: ({ hooks }) => !hooks,
  inference: CHAT_INFERENCE,
  async account({ baseUrl, apiKeyEnv }) {
    // `OPENAI_API_KEY` is often set for other programs, so it counts only beside the address and the model.
    const address = variable('OPENAI_MODEL') && variable('OPENAI_BASE_URL');
    const name = apiKeyEnv ?? (address ? 'OPENAI_API_KEY' : 'DASHSCOPE_API_KEY');
    return metered(baseUrl ?? ((!apiKeyEnv && address) || DASHSCOPE_API), bearer(requiredVariable(name)));
  },
  invocation: ({ access, hooks, model, resume, subagents, attachments }) => ({
    args: [
      '--output-format=stream-json',
      '--approval-mode=yolo',
      '--auth-type=openai',
      `--openai-base-url=${MODEL_URL}`,
      `--model=${model ?? variable('OPENAI_MODEL') ?? 'qwen3-coder-plus'}`,
      `--exclude-tools=${[...UNUSABLE_TOOLS, ...(subagents ? [] : ['agent'])].join()}`,
      ...(hooks ? [] : ['--safe-mode']),
      ...option('max-tool-calls', access === 'none' && '0'),
      ...attachments.flatMap((folder) => option('include-directories', folder)),
      ...option('resume', resume),
    ],
    env: {
      OPENAI_API_KEY: PLACEHOLDER_KEY,
      QWEN_CODE_NO_RELAUNCH: 'true',
      QWEN_CODE_SUPPRESS_YOLO_WARNING: '1',
      QWEN_DISABLE_AUTO_TITLE: '1',
      QWEN_USAGE_STATISTICS_ENABLED: 'false',
    },
    files: {
      // Its memory would make calls of its own after the run, for a folder that is then thrown away.
      'settings.json': JSON.stringify({
        memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
      }),
    },
  }),
  converse(session, run) {
    session.stdin.end(session.prompt);
    return readStream(session, run, { inputHoldsCached: true });
  },
};
