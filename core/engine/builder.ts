import type { Condition } from './condition.ts';
import { type Named, type Step, stepKey } from './step.ts';
import type { LoopNode, Node } from './tree.ts';

type Part = Step | Node;

function toNode(part: Part): Node {
  return 'version' in part ? { kind: 'step', step: stepKey(part), name: part.name } : part;
}

export function optional(step: Step): Node {
  return { kind: 'step', step: stepKey(step), name: step.name, optional: true };
}

export function sequence(...parts: Part[]): Node {
  return { kind: 'sequence', nodes: parts.map(toNode) };
}

export function parallel(...parts: Part[]): Node {
  return { kind: 'parallel', nodes: parts.map(toNode) };
}

export function when(condition: Condition, body: Part, otherwise?: Part): Node {
  return { kind: 'when', condition, body: toNode(body), ...(otherwise && { otherwise: toNode(otherwise) }) };
}

export function loop(
  bounds: Pick<LoopNode, 'condition' | 'max' | 'onLimit' | 'firstRound'>,
  ...body: Part[]
): Node {
  return { kind: 'loop', ...bounds, body: sequence(...body) };
}

export function map<Output>(step: Named<Output>, field: keyof Output & string, ...body: Part[]): Node {
  return { kind: 'map', over: { step: step.name, path: [field] }, body: sequence(...body) };
}

export function lane(body: Part, otherwise: Part): Node {
  return { kind: 'lane', body: toNode(body), otherwise: toNode(otherwise) };
}

export function not(condition: Condition): Condition {
  return { not: condition };
}

export function is<Output, Field extends keyof Output & string>(
  step: Named<Output>,
  field: Field,
  value: Output[Field] & (string | number | boolean | null),
): Condition {
  return { value: { step: step.name, path: [field] }, is: value };
}
