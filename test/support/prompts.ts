import * as z from 'zod';
import { stepsIn } from '../../core/engine/tree.ts';
import { DIMENSIONS } from '../../core/protocol/dimensions.ts';
import { Review } from '../../core/protocol/review.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import { checkpointAt, SPEC } from './engine.ts';

/** What a model, a program or the repository wrote, and what a person did. */
export const [DATA, WORDS] = ['«data»', '«words»'];

/** A value of a shape, with every optional part, and `text` for each string. */
function sampleOf(shape, text) {
  function fill(schema, key) {
    // So that a review's claim reaches every step that can be shown one.
    if (key === 'unseen') return null;
    if (schema.anyOf) return fill(schema.anyOf[0], key);
    if (schema.enum) return schema.enum[0];
    const makers = {
      object: () =>
        Object.fromEntries(
          Object.entries(schema.properties ?? {}).map(([name, part]) => [name, fill(part, name)]),
        ),
      array: () => [fill(schema.items, key)],
      // A comment's place is the repository's text.
      string: () => (['path', 'quote'].includes(key) ? DATA : text),
      boolean: () => key === 'inScope',
    };
    return makers[schema.type]?.() ?? 1;
  }
  return fill(z.toJSONSchema(shape));
}

function contextFor(asker, isInLane) {
  const outputs = (step) => [sampleOf(step.output, step.kind === 'form' ? WORDS : DATA)];
  return {
    task: {
      ...SPEC,
      request: WORDS,
      folder: WORDS,
      review: { dimensions: [...DIMENSIONS], adversarial: true },
    },
    item: { id: DATA, title: DATA, needs: [] },
    isInLane,
    resumed: true,
    checkpoint: checkpointAt(1),
    setback: { code: 'item.failing', message: DATA, detail: DATA },
    attachments: [{ id: 'a', name: DATA }],
    notes: [DATA],
    answers: [{ question: DATA, answer: WORDS }],
    messages: [{ text: WORDS }],
    review: sampleOf(Review, DATA),
    outputs,
    lastOutput: (name) => ({ text: name === 'own.asked' ? WORDS : DATA }),
    runsSince: (_, step) => (step.name === asker.name ? [] : outputs(step).map((output) => ({ output }))),
  };
}

const prompt = '{{request}} {{asked.text}} {{ran.text}} {{item.title}}';
const OWN = {
  steps: [
    { id: 'asked', ask: { text: { label: 'Text' } } },
    ...['none', 'read', 'write'].map((access) => ({ id: access, agent: prompt, access })),
  ],
};

/** The sections of every agent step's prompt, in and out of a lane, with all that a prompt can hold. */
export function everyPrompt() {
  const own = stepsIn(catalog.workflow({ workflow: 'own', definition: OWN }).start).map((node) =>
    catalog.stepAt(node),
  );
  return [...catalog.steps.values(), ...own]
    .filter(({ kind }) => kind === 'agent')
    .flatMap((step) =>
      [false, true].map((isInLane) => [
        `${step.name}${isInLane ? ', in a lane' : ''}`,
        () => step.prompt(contextFor(step, isInLane)),
      ]),
    );
}
