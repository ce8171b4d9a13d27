import * as z from 'zod';
import { Claim } from '../../protocol/review.ts';

// A slip in a label or a length is not worth another agent run, let alone the loss of a whole review.

const tidied = <Shape extends z.ZodType>(shape: Shape, tidy: (text: string) => unknown) =>
  z.preprocess((value) => (typeof value === 'string' ? tidy(value) : value), shape);

const asLabel = (text: string): string => text.trim().toLowerCase().replace(/[ _]/g, '-');

export const label = <Shape extends z.ZodType>(shape: Shape) => tidied(shape, asLabel);

export const clipped = (shape: z.ZodString) =>
  tidied(shape, (text) => text.slice(0, shape.maxLength ?? undefined).toWellFormed());

const unlessNone = (shape: z.ZodString) =>
  tidied(clipped(shape).nullish(), (text) => (/^(none|null|no|n\/a|)$/i.test(text.trim()) ? null : text));

const { line, quote, title, why, dimension, severity, framework, unseen } = Claim.shape;

export const LenientClaim = Claim.extend({
  // The quote decides where it is.
  line: tidied(line, Number.parseInt).catch(1),
  quote: clipped(quote),
  title: clipped(title),
  why: clipped(why),
  dimension: tidied(dimension, (text) => asLabel(text).replace('ization', 'isation')).catch('correctness'),
  severity: tidied(severity, (text) => asLabel(text).replace(/critical|blocker/, 'high')).catch('medium'),
  framework: unlessNone(framework.unwrap().unwrap()).optional(),
  unseen: unlessNone(unseen.unwrap().unwrap()).optional(),
});
