import * as z from 'zod';
import { is, sequence, when } from '../../engine/builder.ts';
import type { Workflow } from '../../engine/catalog.ts';
import { defineStep } from '../../engine/step.ts';
import { baseline } from '../change/baseline.ts';
import { prepare } from '../change/prepare.ts';
import { approveAndCommit, examine } from '../change/quick.ts';

export const amended = defineStep({
  kind: 'compute',
  name: 'amended',
  version: 1,
  output: z.object({ amended: z.boolean() }),
  compute: ({ checkpoint }) => ({ amended: checkpoint.tree !== checkpoint.head?.tree }),
});

const conclude = sequence(examine, amended, when(is(amended, 'amended', true), approveAndCommit));

/** For a branch that a person wrote. There is something to approve only if a fix round changed it. */
export const reviewBranch: Workflow = { start: sequence(prepare, baseline, conclude), takeOver: conclude };
