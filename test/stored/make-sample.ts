// Makes the sample of today's format: `node test/stored/make-sample.ts`. Never remake one that has been released.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT } from '../../runner/backup/format.ts';
import { isolate } from '../support/environment.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { onNeutralMachine, SAMPLE_REPO } from './neutral-machine.ts';

const root = scratch();
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
isolate(root);

const repo = makeRepository(withChecks({ test: 'test -s README.md' }));
const sluice = await onNeutralMachine(repo.path).up();
const task = await sluice.run({ path: SAMPLE_REPO }, 'echo hello > greeting.txt; echo Wrote the greeting.');
await sluice.stop();
if (task.waitingFor !== 'approval') throw new Error(`The task is not at its gate: ${JSON.stringify(task)}`);

const folder = join(import.meta.dirname, 'samples', `format-${FORMAT}`);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
repo.git('bundle', 'create', join(folder, 'project.bundle'), 'HEAD', 'main');
const { code, stdout, stderr } = await sluice.cli(['backup', join(folder, 'backup.tar.gz')]);
console.log(stdout + stderr);
process.exitCode = code;
