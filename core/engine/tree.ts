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
}

export interface LoopNode {
  kind: 'loop';
  /** Asked before each round. */
  condition: Condition;
  max: number;
  onLimit: 'continue' | 'fail';
  body: Node;
}

export type Node =
  | StepNode
  | LoopNode
  | { kind: 'sequence' | 'parallel'; nodes: Node[] }
  | { kind: 'when'; condition: Condition; body: Node; otherwise?: Node }
  | { kind: 'map'; over: Reference; body: Node };

const MAX_ROUNDS = 100;

const Node: z.ZodType<Node> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('step'),
      step: z.string(),
      name: z.string().min(1),
      optional: z.boolean().optional(),
    }),
    z.strictObject({ kind: z.enum(['sequence', 'parallel']), nodes: z.array(Node).min(1) }),
    z.strictObject({ kind: z.literal('when'), condition: Condition, body: Node, otherwise: Node.optional() }),
    z.strictObject({
      kind: z.literal('loop'),
      condition: Condition,
      max: z.number().int().min(1).max(MAX_ROUNDS),
      onLimit: z.enum(['continue', 'fail']),
      body: Node,
    }),
    z.strictObject({ kind: z.literal('map'), over: Reference, body: Node }),
  ]),
);

function flatten(node: Node): Node[] {
  if (node.kind === 'step') return [node];
  if ('nodes' in node) return [node, ...node.nodes.flatMap(flatten)];
  const otherwise = node.kind === 'when' && node.otherwise ? flatten(node.otherwise) : [];
  return [node, ...flatten(node.body), ...otherwise];
}

/** A checked copy of a tree, safe to store with a task. */
export function freeze(tree: unknown, knows: (step: string) => boolean): Node {
  const parsed = Node.safeParse(tree);
  if (!parsed.success) fail('workflow.invalid', firstIssue(parsed.error));

  const nodes = flatten(parsed.data);
  const steps = nodes.filter((node) => node.kind === 'step');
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
