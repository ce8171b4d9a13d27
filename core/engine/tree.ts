import * as z from 'zod';
import { firstIssue } from '../protocol/common.ts';
import { fail } from '../protocol/reasons.ts';
import { Condition, Reference, referencesIn } from './condition.ts';

export interface StepNode {
  kind: 'step';
  /** `name@version`. */
  step: string;
  /** What conditions, later steps and people call it. */
  name: string;
  /** A person may skip it. */
  optional?: boolean;
  /** The settings of a step that is made from a template. */
  with?: unknown;
}

export interface LoopNode {
  kind: 'loop';
  /** Asked before each round. */
  condition: Condition;
  firstRound?: 'always';
  max: number;
  onLimit: 'continue' | 'fail';
  body: Node;
}

export type Node =
  | StepNode
  | LoopNode
  | { kind: 'sequence' | 'parallel'; nodes: Node[] }
  | { kind: 'when'; condition: Condition; body: Node; otherwise?: Node }
  | { kind: 'map'; over: Reference; body: Node }
  /** Work on a line of checkpoints of its own. If a step of it fails, `otherwise` runs and the task goes on. */
  | { kind: 'lane'; body: Node; otherwise: Node };

const MAX_ROUNDS = 100;

const Node: z.ZodType<Node> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('step'),
      step: z.string(),
      name: z.string().min(1),
      optional: z.boolean().optional(),
      with: z.json().optional(),
    }),
    z.strictObject({ kind: z.enum(['sequence', 'parallel']), nodes: z.array(Node).min(1) }),
    z.strictObject({ kind: z.literal('when'), condition: Condition, body: Node, otherwise: Node.optional() }),
    z.strictObject({
      kind: z.literal('loop'),
      condition: Condition,
      max: z.number().int().min(1).max(MAX_ROUNDS),
      firstRound: z.literal('always').optional(),
      onLimit: z.enum(['continue', 'fail']),
      body: Node,
    }),
    z.strictObject({ kind: z.literal('map'), over: Reference, body: Node }),
    z.strictObject({ kind: z.literal('lane'), body: Node, otherwise: Node }),
  ]),
);

function flatten(node: Node): Node[] {
  if (node.kind === 'step') return [node];
  if ('nodes' in node) return [node, ...node.nodes.flatMap(flatten)];
  const otherwise = 'otherwise' in node && node.otherwise ? flatten(node.otherwise) : [];
  return [node, ...flatten(node.body), ...otherwise];
}

export function stepsIn(tree: Node): StepNode[] {
  return flatten(tree).filter((node) => node.kind === 'step');
}

/** A checked copy of a tree, safe to store with a task. */
export function freeze(tree: unknown, knows: (step: string) => boolean): Node {
  const parsed = Node.safeParse(tree);
  if (!parsed.success) fail('workflow.invalid', firstIssue(parsed.error));

  const nodes = flatten(parsed.data);
  const steps = stepsIn(parsed.data);
  const unknown = steps.find((node) => !knows(node.step));
  if (unknown) fail('workflow.invalid', `there is no step ${unknown.step}`);

  const names = new Set(steps.map((node) => node.name));
  const dangling = nodes
    .flatMap((node) =>
      'condition' in node ? referencesIn(node.condition) : 'over' in node ? [node.over] : [],
    )
    .find((reference) => !names.has(reference.step));
  if (dangling) fail('workflow.invalid', `it reads the output of ${dangling.step}, which is not in it`);

  return parsed.data;
}
