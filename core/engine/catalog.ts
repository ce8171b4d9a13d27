import { fail } from '../protocol/reasons.ts';
import { type Step, stepKey } from './step.ts';
import { freeze, type Node } from './tree.ts';

export interface Workflow {
  start: Node;
  /** Takes over a change whose own tree names a step that is gone. */
  takeOver: Node;
}

/** The steps and workflows of the code that runs now. A task keeps its own copy of each tree that it uses. */
export class Catalog {
  readonly steps: ReadonlyMap<string, Step>;
  readonly #workflows: ReadonlyMap<string, Workflow>;

  constructor(steps: Step[], workflows: Record<string, Workflow>) {
    this.steps = new Map(steps.map((step) => [stepKey(step), step]));
    this.#workflows = new Map(Object.entries(workflows));
  }

  workflow(name: string): Workflow {
    return this.#workflows.get(name) ?? fail('workflow.unknown', name);
  }

  agentSteps(): string[] {
    return [...this.steps.values()].flatMap(({ kind, name }) => (kind === 'agent' ? [name] : []));
  }

  freeze(tree: Node): Node {
    return freeze(tree, (step) => this.steps.has(step));
  }
}
