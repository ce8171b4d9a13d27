import { SluiceError } from '../../core/protocol/reasons.ts';
import type { SuggestionSource } from '../../core/protocol/suggestion.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { refuseIfSpent } from '../metering/budgets.ts';
import { renderPrompt } from '../prompt/render.ts';
import { agentSight } from '../secrets/agent-sight.ts';
import { grantsFor } from '../secrets/grants.ts';
import { secretValuesIn } from '../secrets/known-values.ts';
import { pickAdviser } from '../suggestions/adviser.ts';
import { buildBundle } from '../suggestions/bundle.ts';
import { suggestionPrompt } from '../suggestions/prompt.ts';
import { readSuggestion } from '../suggestions/read-reply.ts';
import { isSafe } from '../suggestions/screen.ts';
import { askAlone } from './ask-alone.ts';
import { whenThereIsRoom } from './capacity.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';

/** Nothing that the agent says leaves this job, except advice that has passed the screen. */
export const suggest: Handler<'suggest@1'> = async (input, job) => {
  const { checkpoint, question, request, answers, spent } = input;
  const config = readRunnerConfig();
  const adviser = await pickAdviser(config, input);
  if (typeof adviser === 'string') return { note: adviser };

  return whenThereIsRoom('agent', { needs: {} }, job, async () => {
    refuseIfSpent(job, spent);
    const { mirror } = await openCheckpoint(input, job);
    const secrets = [
      ...(await secretValuesIn(mirror, checkpoint.tree)),
      ...(grantsFor(config, input.repo)?.secrets ?? []),
    ];
    const words = { question: [question.label, ...question.options].join(' '), request };
    const bundle = await buildBundle(mirror.git, (await agentSight(mirror, checkpoint)).tree, words, secrets);
    const prompt = await renderPrompt(suggestionPrompt(input, bundle), async () => '');

    const { name } = adviser.info;
    const picks = name === input.agent && { model: input.model, effort: input.effort };
    const silent = { ...job, emit() {} };
    const { run, failure, reply } = await askAlone(config, name, prompt, silent, spent, {
      ...picks,
      allow: [],
    });
    job.attach({ run });
    if (failure) throw new SluiceError({ code: failure.code, message: 'The run failed.', next: '' });
    if (Object.keys(run.tools ?? {}).length > 0) return { note: 'unsafe' as const };

    const read = readSuggestion(reply, question);
    if (typeof read === 'string') return { note: read };
    if (!(await isSafe(read, secrets))) return { note: 'unsafe' as const };
    const sources: SuggestionSource[] = [
      { kind: 'request' },
      ...(answers.length > 0 ? [{ kind: 'answers' as const }] : []),
      ...bundle.map(({ kind, path }) => ({ kind, path })),
    ];
    return { advice: { ...read, sources } };
  });
};
