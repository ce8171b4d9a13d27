import * as z from 'zod';
import { jobs } from '../../protocol/jobs.ts';
import { clipped, label } from './lenient.ts';

// `assess` reads the outputs of the steps that call it, so their names and shapes stand apart from them.

const Verdict = z.object({
  id: label(z.string()),
  verdict: label(z.enum(['stands', 'refuted', 'unseen', 'undocumented'])),
  why: clipped(z.string().max(2000)),
});

export const challenged = {
  name: 'refute',
  version: 1,
  output: z.object({ verdicts: z.array(Verdict) }).nullable(),
};
export const tried = { name: 'confirm', version: 1, output: jobs['confirm@1'].result };
export const picked = { name: 'pick', version: 1, output: z.object({ fix: z.array(z.string()).optional() }) };
