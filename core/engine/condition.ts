import * as z from 'zod';

/** A value inside the latest output of the step that goes by `step`. */
export const Reference = z.strictObject({ step: z.string(), path: z.array(z.string()) });
export type Reference = z.infer<typeof Reference>;

export type Condition =
  | { value: Reference; is: string | number | boolean | null }
  | { not: Condition }
  | { all: Condition[] }
  | { any: Condition[] };

export const Condition: z.ZodType<Condition> = z.lazy(() =>
  z.union([
    z.strictObject({ value: Reference, is: z.union([z.string(), z.number(), z.boolean(), z.null()]) }),
    z.strictObject({ not: Condition }),
    z.strictObject({ all: z.array(Condition) }),
    z.strictObject({ any: z.array(Condition) }),
  ]),
);

export type OutputLookup = (step: string) => unknown;

/** Null where the step has not run or its output has no such part. */
export function resolve({ step, path }: Reference, outputOf: OutputLookup): unknown {
  let value = outputOf(step);
  for (const key of path) value = Object.getOwnPropertyDescriptor(value ?? {}, key)?.value;
  return value ?? null;
}

export function holds(condition: Condition, outputOf: OutputLookup): boolean {
  if ('not' in condition) return !holds(condition.not, outputOf);
  if ('all' in condition) return condition.all.every((part) => holds(part, outputOf));
  if ('any' in condition) return condition.any.some((part) => holds(part, outputOf));
  return resolve(condition.value, outputOf) === condition.is;
}

export function referencesIn(condition: Condition): Reference[] {
  if ('value' in condition) return [condition.value];
  if ('not' in condition) return referencesIn(condition.not);
  return ('all' in condition ? condition.all : condition.any).flatMap(referencesIn);
}
