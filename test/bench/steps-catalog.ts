import * as z from 'zod';
import { sequence } from '../../core/engine/builder.ts';
import { Catalog } from '../../core/engine/catalog.ts';
import { prepare } from '../../core/workflows/change/prepare.ts';

export const STEPS = 100;
export const MORE_AGENTS = 20;

// A real job that has nothing to do, so that only the way there and back is timed.
const step = {
  kind: 'job',
  name: 'nothing',
  version: 1,
  output: z.object({}),
  job: ({ task }) => ({ type: 'release@1', input: { repo: task.repo } }),
};
const edit = {
  kind: 'agent',
  name: 'edit',
  version: 1,
  access: 'write',
  output: z.string(),
  prompt: () => [],
};

const workflow = (...steps) => ({ start: sequence(...steps), takeOver: sequence(...steps) });

/** They take the place of the built-in ones, since a runner looks for any other in the repository. */
export const WORKFLOWS = { jobs: 'quick', oneAgent: 'standard', moreAgents: 'full' };

export const catalog = new Catalog([step, prepare, edit], {
  [WORKFLOWS.jobs]: workflow(...Array(STEPS).fill(step)),
  [WORKFLOWS.oneAgent]: workflow(prepare, edit),
  [WORKFLOWS.moreAgents]: workflow(prepare, ...Array(1 + MORE_AGENTS).fill(edit)),
});
