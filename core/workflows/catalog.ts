import { Catalog } from '../engine/catalog.ts';
import { changeSteps, quick } from './change/quick.ts';
import { merge } from './merge/merge.ts';
import { push } from './push/push.ts';

export const catalog = new Catalog([...changeSteps, merge, push], { quick });
