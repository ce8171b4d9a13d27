import { parallel, sequence } from '../../engine/builder.ts';
import type { WorkflowMaker } from '../../engine/catalog.ts';
import type { Node } from '../../engine/tree.ts';
import { baseline } from '../change/baseline.ts';
import { leftOut } from '../change/left-out.ts';
import { prepare } from '../change/prepare.ts';
import { land } from '../change/quick.ts';
import { itemsApart } from '../items/items.ts';
import { specifying } from '../spec/specifying.ts';
import { building } from './build.ts';
import { planning } from './planning.ts';

function landing(...work: Node[]): ReturnType<WorkflowMaker> {
  return { start: sequence(prepare, parallel(baseline, sequence(...work), leftOut), land), takeOver: land };
}

export const standard: WorkflowMaker = ({ plan }) =>
  landing(planning({ isGiven: plan !== undefined }), building);

export const full: WorkflowMaker = ({ plan }) =>
  landing(...(plan === undefined ? [specifying] : []), planning({ isGiven: plan !== undefined }), itemsApart);
