import { fail } from '../protocol/reasons.ts';
import type { Spec } from './state.ts';
import { type Step, stepKey, type Template } from './step.ts';
import { freeze, type Node, type StepNode } from './tree.ts';

export interface Workflow {
  start: Node;
  /** Takes over a change whose own tree names a step that is gone. */
  takeOver: Node;
}

export type WorkflowMaker = (spec: Pick<Spec, 'workflow' | 'definition' | 'plan'>) => Workflow;

/** The steps and workflows of the code that runs now. A task keeps its own copy of each tree that it uses. */
export class Catalog {
  readonly steps: ReadonlyMap<string, Step | Template>;
  readonly #workflows: ReadonlyMap<string, Workflow | WorkflowMaker>;
  readonly #own: WorkflowMaker | undefined;

  constructor(
    steps: (Step | Template)[],
    workflows: Record<string, Workflow | WorkflowMaker>,
    own?: WorkflowMaker,
  ) {
    this.#own = own;
    this.steps = new Map(steps.map((step) => [stepKey(step), step]));
    this.#workflows = new Map(Object.entries(workflows));
  }

  workflow(spec: Parameters<WorkflowMaker>[0]): Workflow {
    const found = this.#workflows.get(spec.workflow) ?? this.#own ?? fail('workflow.unknown', spec.workflow);
    return typeof found === 'function' ? found(spec) : found;
  }

  /** Undefined if this code no longer has that version. */
  stepAt(node: StepNode): Step | undefined {
    const found = this.steps.get(node.step);
    if (found?.kind !== 'template') return found;
    return found.make(found.settings.parse(node.with), { name: node.name, version: found.version });
  }

  agentSteps(): string[] {
    return [...this.steps.values()].flatMap(({ kind, name }) => (kind === 'agent' ? [name] : []));
  }

  freeze(tree: Node): Node {
    return freeze(tree, (step) => this.steps.has(step));
  }
}
