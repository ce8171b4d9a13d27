import * as z from 'zod';
import { sequence } from '../../core/engine/builder.ts';
import { Catalog } from '../../core/engine/catalog.ts';

export const STEPS = 100;

// A real job that has nothing to do, so that only the way there and back is timed.
const step = {
  kind: 'job',
  name: 'nothing',
  version: 1,
  output: z.object({}),
  job: ({ task }) => ({ type: 'release@1', input: { repo: task.repo } }),
};
const tree = sequence(...Array(STEPS).fill(step));

export const catalog = new Catalog([step], { quick: { start: tree, takeOver: tree } });
