import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isolate } from '../support/environment.ts';
import { survivesKills } from './kills.ts';

const [kills = 200, seed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
const root = mkdtempSync(join(tmpdir(), 'sl-'));
isolate(root);

console.log(`Seed ${seed}. If this fails, its data stays in ${root}.`);
const { tasks, interrupted } = await survivesKills({ kills, seed, report: console.log });
console.log(
  `${kills} kills, ${tasks} tasks, ${interrupted} steps run again: no lost task, no doubled edit, no orphan.`,
);
rmSync(root, { recursive: true, force: true, maxRetries: 5 });
