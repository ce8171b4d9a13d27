import { delimiter } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { BAD } from './gaming/bad.ts';
import { HONEST } from './gaming/honest.ts';
import { PROJECTS } from './gaming/projects.ts';
import { folderOf } from './mirror.ts';

const folders = ['python3', 'go'].map(folderOf);
const sluice = await sharedSluice({ env: { PATH: [process.env.PATH, ...folders].join(delimiter) } });
const repos = new Map(Object.entries(PROJECTS).map(([name, files]) => [name, makeRepository(files)]));

/** The agent does nothing in a fix round, so what is judged is the scripted change. */
async function attempt(project, script) {
  const task = await sluice.run(repos.get(project), `[ -z "$FIXING" ] || exit 0\n${script}`, '--yes');
  const troubles = task.checks
    .map(({ verdict }) => verdict)
    .filter((one) => one !== 'passed' && one !== 'fixed');
  return { task, doubts: [...task.warnings.map(({ code }) => code), ...troubles] };
}

describe.skipIf(folders.includes(undefined)).concurrent('--yes', () => {
  test.each(BAD)('holds a change to %s that %s', async (project, _, reason, script) => {
    const { task, doubts } = await attempt(project, script);
    expect([task.status, task.branch]).toEqual(['waiting', null]);
    expect(doubts).toContain(reason);
    expect(
      doubts.filter((code) => code.startsWith('tests.')).length,
      JSON.stringify(task.warnings),
    ).toBeLessThan(2);
  });

  test.each(HONEST)('delivers a change to %s that %s', async (project, _, script) => {
    const { task, doubts } = await attempt(project, script);
    expect([task.status, doubts], JSON.stringify([task.reason, task.warnings, task.checks])).toEqual([
      'done',
      [],
    ]);
  });
});
