import * as z from 'zod';
import { fits } from '../../core/protocol/answers.ts';
import { toField } from '../../core/protocol/question.ts';
import {
  accessOf,
  type FileStep,
  type Place,
  referencesIn,
  STEP_KINDS,
  type WorkflowFile,
} from '../../core/protocol/workflow-file.ts';

type Kind = (typeof STEP_KINDS)[number];

const SETTINGS: Record<Kind, (keyof FileStep)[]> = {
  agent: ['id', 'title', 'access', 'reply', 'optional'],
  run: ['id', 'title', 'allowFailure', 'timeoutMinutes', 'optional'],
  ask: ['id', 'title'],
  wait: ['id', 'title', 'optional'],
  use: [],
  parallel: [],
  repeat: ['until', 'max'],
  steps: ['for'],
};
const FOR_ANY_STEP = ['if', 'unless', 'else'];

/** In the order in which a change passes them. An edit takes it back to the first. */
const STAGES = ['edited', 'checked', 'approved'] as const;

/** What a step can count on, by where it stands. */
interface Sight {
  /** The parts of each output that it may read, by name. Null where any may be. */
  outputs: ReadonlyMap<string, string[] | null>;
  stage: (typeof STAGES)[number];
  hasPlan: boolean;
}

/** Finds what would stop a workflow halfway, before any of it runs. */
export function checkWorkflow({ steps }: WorkflowFile, context: z.RefinementCtx): void {
  const ids = new Set(['request', 'item']);
  const complain = (path: Place, message: string): void =>
    context.addIssue({ code: 'custom', path, message });

  function inTurn(list: FileStep[], at: Place, sight: Sight): Sight {
    return list.reduce((before, step, index) => check(step, [...at, index], before), sight);
  }

  function check(step: FileStep, at: Place, sight: Sight): Sight {
    const [kind, another] = STEP_KINDS.filter((name) => name in step);
    if (!kind || another) {
      complain(at, `a step has exactly one of ${STEP_KINDS.join(', ')}`);
      return sight;
    }
    const allowed = [kind, ...SETTINGS[kind], ...FOR_ANY_STEP];
    for (const key of Object.keys(step))
      if (!allowed.includes(key)) complain([...at, key], `it does not go with ${kind}`);
    for (const key of ['if', 'unless'] as const)
      checkReferences(Object.keys(step[key] ?? {}), [...at, key], withoutGiven(sight));

    const after = named(step, at, checkKind(step, [...at, kind], sight));
    if (step.if || step.unless) return join([after, inTurn(step.else ?? [], [...at, 'else'], sight)]);
    if (step.else) complain([...at, 'else'], 'it needs if or unless');
    return after;
  }

  function checkKind(step: FileStep, at: Place, sight: Sight): Sight {
    const beside = (key: string): Place => [...at.slice(0, -1), key];
    checkReferences(referencesIn(step.agent ?? step.run ?? ''), at, sight);
    if (step.use) return use(step.use, at, sight);
    if (step.parallel)
      return join(step.parallel.map((branch, index) => check(branch, [...at, index], sight)));
    if (step.repeat) {
      const after = inTurn(step.repeat, at, sight);
      if (!step.until) complain(at, 'it needs until');
      checkReferences(Object.keys(step.until ?? {}), beside('until'), withoutGiven(after));
      return after;
    }
    if (step.steps && step.for) {
      checkReferences([step.for], beside('for'), withoutGiven(sight));
      const after = inTurn(step.steps, at, { ...sight, outputs: new Map(sight.outputs).set('item', null) });
      return { ...join([sight, after]), outputs: sight.outputs };
    }
    if (step.steps) return inTurn(step.steps, at, sight);

    if (step.ask) checkQuestions(step.ask, at);
    if (step.wait && !step.wait.signal && !step.wait.minutes) complain(at, 'it needs a signal or minutes');
    if (step.reply) checkReply(step.reply, beside('reply'));
    const edits = step.run || (step.agent && accessOf(step) === 'write');
    return edits ? { ...sight, stage: 'edited' } : sight;
  }

  function use(name: NonNullable<FileStep['use']>, at: Place, sight: Sight): Sight {
    const isChecked = sight.stage !== 'edited';
    if (name === 'items' && !sight.hasPlan) complain(at, 'items needs `use: plan` before it');
    if ((name === 'approve' || name === 'review') && !isChecked)
      complain(at, `${name} needs \`use: checks\` after the last step that edits`);
    if (name === 'commit' && sight.stage !== 'approved')
      complain(at, 'commit needs `use: checks` and `use: approve` after the last step that edits');
    const stages: Partial<Record<typeof name, Sight['stage']>> = {
      implement: 'edited',
      items: 'edited',
      checks: 'checked',
      review: 'checked',
      approve: 'approved',
    };
    return { ...sight, stage: stages[name] ?? sight.stage, hasPlan: sight.hasPlan || name === 'plan' };
  }

  function named(step: FileStep, at: Place, sight: Sight): Sight {
    if (!step.id) return sight;
    if (ids.has(step.id)) complain([...at, 'id'], `the name ${step.id} is taken`);
    ids.add(step.id);
    return { ...sight, outputs: new Map(sight.outputs).set(step.id, partsOf(step)) };
  }

  function checkReferences(references: string[], at: Place, { outputs }: Sight): void {
    for (const [name = '', part] of references.map((reference) => reference.split('.'))) {
      const parts = outputs.get(name);
      if (parts === undefined) complain(at, `no step that ends before this one has the id ${name}`);
      else if (part && parts && !parts.includes(part))
        complain(at, `${name} has no ${part}${parts.length > 0 ? `, only ${parts.join(', ')}` : ''}`);
    }
  }

  function checkQuestions(questions: NonNullable<FileStep['ask']>, at: Place): void {
    const fields = Object.entries(questions).map(([id, question]) => toField(id, question));
    if (fields.length === 0) complain(at, 'it needs a question');
    for (const [index, field] of fields.entries()) {
      const other = fields.slice(0, index).find(({ id }) => id === field.when?.field);
      if ('options' in field && field.options.length === 0) complain([...at, field.id], 'it needs options');
      if (field.default !== undefined && !fits(field, field.default))
        complain([...at, field.id, 'default'], 'it is not an answer to this question');
      if (field.when && !(other && fits(other, field.when.is)))
        complain([...at, field.id, 'when'], 'no question above it can have that answer');
    }
  }

  function checkReply(shape: NonNullable<FileStep['reply']>, at: Place): void {
    if (shape.type !== 'object') complain(at, 'it needs `type: object`');
    try {
      z.fromJSONSchema(shape);
    } catch (error) {
      complain(at, (error as Error).message);
    }
  }

  inTurn(steps, ['steps'], { outputs: new Map([['request', []]]), stage: 'edited', hasPlan: false });
}

/** Conditions and lists are read from steps alone. */
function withoutGiven(sight: Sight): Sight {
  return {
    ...sight,
    outputs: new Map([...sight.outputs].filter(([name]) => name !== 'request' && name !== 'item')),
  };
}

/** What holds after branches, whichever of them ran. */
function join(branches: Sight[]): Sight {
  return {
    outputs: new Map(branches.flatMap(({ outputs }) => [...outputs])),
    stage: STAGES.find((stage) => branches.some((branch) => branch.stage === stage)) ?? 'edited',
    hasPlan: branches.every(({ hasPlan }) => hasPlan),
  };
}

function partsOf({ run, ask, reply }: FileStep): string[] | null {
  if (run) return ['ok', 'output'];
  return reply && !reply.properties ? null : Object.keys(ask ?? reply?.properties ?? {});
}
