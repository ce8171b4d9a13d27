import { loop, not, parallel, sequence, when } from '../../engine/builder.ts';
import type { WorkflowMaker } from '../../engine/catalog.ts';
import type { Condition, Reference } from '../../engine/condition.ts';
import { stepKey, type Template } from '../../engine/step.ts';
import type { Node } from '../../engine/tree.ts';
import { asAnswer } from '../../protocol/question.ts';
import { fail } from '../../protocol/reasons.ts';
import {
  accessOf,
  allSteps,
  type Conditions,
  type FileStep,
  type Place,
  referencesIn,
  type Usable,
} from '../../protocol/workflow-file.ts';
import { baseline } from '../change/baseline.ts';
import { commit } from '../change/commit.ts';
import { implement } from '../change/implement.ts';
import { leftOut } from '../change/left-out.ts';
import { prepare } from '../change/prepare.ts';
import { approving, checkAndMend, examine, land, reviewAndMend } from '../change/quick.ts';
import { itemsApart } from '../items/items.ts';
import { building, expectChange } from '../plan/build.ts';
import { planning } from '../plan/planning.ts';
import { specifying } from '../spec/specifying.ts';
import { ownAgent, ownForm, ownRun, ownWait } from './templates.ts';
import { ownName } from './values.ts';

const TITLE_CHARS = 60;

/** Makes the tree of a workflow that the repository defines. */
export const ownWorkflow: WorkflowMaker = ({ workflow, definition, plan }) => {
  const { steps } = definition ?? fail('workflow.unknown', workflow);
  const all = allSteps(steps);
  const uses = (name: Usable): boolean => all.some(({ use }) => use === name);
  const isAnswer = (reference: string): boolean =>
    all.some(({ id, ask }) => ask && id === reference.split('.')[0]);

  const builtIn: Record<Usable, Node> = {
    spec: specifying,
    plan: planning({ isGiven: plan !== undefined }),
    implement: uses('plan') ? building : sequence(implement),
    items: itemsApart,
    checks: sequence(expectChange, uses('review') ? checkAndMend : examine),
    review: reviewAndMend,
    approve: approving,
    commit: sequence(commit),
  };

  function holds(conditions: Conditions): Condition {
    return {
      all: Object.entries(conditions).map(([reference, values]) => ({
        any: [values].flat().map((value) => ({
          value: referenceTo(reference),
          is: isAnswer(reference) ? asAnswer(value) : value,
        })),
      })),
    };
  }

  const each = (list: FileStep[], at: Place): Node[] =>
    list.map((step, index) => guarded(step, [...at, index]));

  function guarded(step: FileStep, at: Place): Node {
    const guards = [...(step.if ? [holds(step.if)] : []), ...(step.unless ? [not(holds(step.unless))] : [])];
    const otherwise = step.else && sequence(...each(step.else, [...at, 'else']));
    return guards.length > 0 ? when({ all: guards }, nodeOf(step, at), otherwise) : nodeOf(step, at);
  }

  function nodeOf(step: FileStep, at: Place): Node {
    if (step.use) return builtIn[step.use];
    if (step.parallel) return parallel(...each(step.parallel, [...at, 'parallel']));
    if (step.repeat) {
      const bounds = {
        condition: not(holds(step.until ?? {})),
        max: step.max ?? 3,
        onLimit: 'fail',
        firstRound: 'always',
      } as const;
      return loop(bounds, ...each(step.repeat, [...at, 'repeat']));
    }
    if (!step.steps) return leaf(step, at);
    const body = sequence(...each(step.steps, [...at, 'steps']));
    return step.for ? { kind: 'map', over: referenceTo(step.for), body } : body;
  }

  function leaf(step: FileStep, at: Place): Node {
    const { agent, run, ask, wait = {}, reply } = step;
    const name = ownName(
      step.id ??
        at
          .filter((part) => typeof part === 'number')
          .map((index) => index + 1)
          .join('.'),
    );
    const title = (otherwise: string): string => step.title ?? headOf(otherwise);
    const node = <Settings>(template: Template<Settings>, settings: Settings): Node => ({
      kind: 'step',
      step: stepKey(template),
      name,
      optional: step.optional,
      with: JSON.parse(JSON.stringify(settings)),
    });

    if (run) return node(ownRun, { title: title(run), at, references: referencesIn(run) });
    if (ask) return node(ownForm, { title: title('Questions'), questions: ask });
    if (!agent)
      return node(ownWait, { title: title(wait.signal ? `Wait for ${wait.signal}` : 'Wait'), ...wait });
    const personal = referencesIn(agent).filter(
      (reference) => reference === 'request' || isAnswer(reference),
    );
    return node(ownAgent, { title: title(agent), prompt: agent, access: accessOf(step), reply, personal });
  }

  const work = sequence(...each(steps, ['steps']));
  return {
    start: sequence(prepare, parallel(work, leftOut, ...(uses('checks') ? [baseline] : []))),
    takeOver: land,
  };
};

function referenceTo(reference: string): Reference {
  const [id = '', ...path] = reference.split('.');
  return { step: ownName(id), path };
}

function headOf(text: string): string {
  const line = text.replace(/\n.*/s, '…');
  return line.length > TITLE_CHARS ? `${line.slice(0, TITLE_CHARS).toWellFormed()}…` : line;
}

export const ownSteps = [ownAgent, ownRun, ownForm, ownWait];
