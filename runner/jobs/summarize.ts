import type { AgentRun } from '../../core/protocol/jobs.ts';
import type { Spend } from '../../core/protocol/terms.ts';
import { keepStart } from '../../core/protocol/text.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { renderPrompt } from '../prompt/render.ts';
import { askAlone } from './ask-alone.ts';
import type { JobContext } from './context.ts';

const MAX_CHARS = 240;

export function firstSentence(reply: string): string {
  const [line = ''] = reply
    .replace(/^#.*\n|[*`]/gm, '')
    .trim()
    .split('\n', 1);
  return keepStart(line.match(/^.*?[.!?。](?=\s|$)/)?.[0] ?? line, MAX_CHARS);
}

/** A step's summary is its reply's first sentence, unless the owner named an agent to write it. */
export async function summarize(
  config: RunnerConfig,
  reply: string,
  job: JobContext,
  spent: Spend,
): Promise<{ summary: string; aside?: AgentRun }> {
  if (!config.summaries || !reply) return { summary: firstSentence(reply) };
  const prompt = await renderPrompt(
    [
      { trust: 'sluice', text: "Say in one short sentence what this agent's report says that it did." },
      { trust: 'untrusted', title: 'Report', priority: 1, content: reply },
    ],
    async () => '',
  );
  // A summary is not worth failing a step for.
  const result = await askAlone(config, config.summaries, prompt, { ...job, emit() {} }, spent).catch(
    () => undefined,
  );
  return { summary: firstSentence(result && !result.failure ? result.reply : reply), aside: result?.run };
}
