import * as z from 'zod';
import { type Failure, reasonCodes } from './reasons.ts';

export const Hash = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, 'expected a full git hash');
export const TaskId = z.string().regex(/^[0-9a-z]{10}$/);

/** A step's path in the workflow tree and its attempt. Safe as a file name and inside a git ref. */
export const WorkId = z.string().regex(/^[0-9a-z]+([-_][0-9a-z]+)*$/);

export const WorkflowName = z
  .string()
  .regex(/^\w[\w.-]{0,99}$/, "expected a workflow's name, such as standard");

export const PRIORITIES = ['low', 'normal', 'high'] as const;
export const Priority = z.enum(PRIORITIES);
export type Priority = z.infer<typeof Priority>;

export const FailureSchema: z.ZodType<Failure> = z.object({
  code: z.enum(reasonCodes),
  message: z.string(),
  next: z.string(),
  detail: z.string().optional(),
  until: z.number().optional(),
});

/** As a warning, a doubt that holds a task for a person. As a notice, something worth knowing. */
export const Remark = z.object({ code: z.string(), message: z.string() });
export type Remark = z.infer<typeof Remark>;

export function firstIssue(error: z.ZodError): string {
  const issue = error.issues[0];
  return issue?.path.length ? `${issue.path.join('.')}: ${issue.message}` : String(issue?.message);
}
