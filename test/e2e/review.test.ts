import { expect, test } from 'vitest';
import {
  BROKEN,
  castAgent,
  claim,
  MENDS_MEAN,
  numbersProject,
  stand,
  testOfMean,
  WRITES_MEAN,
} from '../support/reviewing.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const sluice = await sharedSluice();

function cast(parts, second) {
  const first = castAgent({ implement: WRITES_MEAN, ...parts });
  sluice.configure({ agents: { first, ...(second && { second: castAgent(second) }) } });
}
const run = (repo, ...options) =>
  sluice.json('run', 'Work out the mean', '--repo', repo.path, '--yes', ...options);
const logOf = async (task) => (await sluice.cli(['logs', task.id])).stdout;
const steps = (task) => task.agentRuns.map(({ step }) => step);
const standings = (task) => task.review.findings.map((each) => `${each.standing} ${each.disposition}`);
const codes = (task) => task.warnings.map(({ code }) => code);
const CONFIRMS = { review: { claims: [claim()] }, refute: stand('c1'), tests: { tests: [testOfMean('c1')] } };

test('a reviewer gets the enclosing block and the callers, cannot write, and with no claim costs one run', async () => {
  cast({ review: `touch planted 2>/dev/null || echo 'Sure!\n\`\`\`json\n{"claims": []}\n\`\`\`'` });
  const task = await run(
    numbersProject({ review: { always: true, dimensions: ['privacy'] } }),
    '--dimensions',
    'Security, stability',
  );
  expect([task.status, steps(task), task.review.findings]).toEqual(['done', ['implement', 'review'], []]);
  expect(task.review.notReviewed.join()).toMatch(/not chosen: maintainability.*privacy/);
  expect(await logOf(task)).toMatch(
    /- security.*- stability.* 1 {2}export function mean.* 3 \+ {2}return sum.*report\.js:2: /s,
  );
});

test('each claim is dropped, refuted, set aside or confirmed, and a confirmed one is fixed with its test', async () => {
  const claims = [
    claim({ line: 40, quote: '    3 +  return  sum / 2;' }),
    claim({ title: 'Refutable' }),
    claim({ title: 'Unprovable' }),
    claim({ title: 'Blind', unseen: 'the server' }),
    claim({ title: 'Hearsay', framework: 'Astro' }),
    claim({ title: 'Old', path: 'legacy.js', quote: 'list.length / 2' }),
    claim({ title: 'Invented', quote: 'return sum / 3;' }),
  ];
  const verdicts = [...stand('c1', 'c3').verdicts, { id: 'c2', verdict: 'refuted', why: 'It is guarded.' }];
  cast(
    { review: { claims }, tests: { tests: [testOfMean('c1'), testOfMean('c3', 3)] }, fix: MENDS_MEAN },
    { refute: { verdicts } },
  );
  const repo = numbersProject();
  const task = await run(repo, '--review');

  expect(standings(task)).toEqual([
    'confirmed fixed',
    'refuted refuted',
    'question open',
    'abstained open',
    'abstained open',
    'elsewhere open',
  ]);
  expect([task.review.dropped, task.review.findings[0].line, codes(task)]).toEqual([1, 3, ['review.open']]);
  expect(task.agentRuns.map(({ step, agent }) => `${step} ${agent}`)).toEqual([
    'implement first',
    'review first',
    'refute second',
    'write-tests first',
    'fix first',
  ]);
  expect(task.change.files.map(({ path }) => path)).toEqual(['c1.test.js', 'mean.js']);
  expect(await logOf(task)).toMatch(/Findings of the review.*Divides by two.*Confirmed by c1.test.js/s);

  const followUp = await sluice.json('finding', task.id, 'f6', 'follow-up', '--detach');
  expect(followUp.title).toBe('Fix: Old');
  await sluice.json('cancel', followUp.id);
});

test('a waived finding is told to the next review, which may raise it again', async () => {
  cast({ ...CONFIRMS, tests: { tests: [] }, fix: 'echo >> mean.js' });
  const { id } = await run(numbersProject(), '--review');
  expect(await sluice.json('finding', id, 'F1', 'dismiss')).toMatchObject({ warnings: [] });
  const again = await sluice.json('reject', id, '-m', 'Once more.');
  expect(standings(again)).toEqual(['question dismissed', 'question open']);
  expect(again.review.findings.map((each) => [each.id, each.flaggedBefore])).toEqual([
    ['F1', 0],
    ['F2', 1],
  ]);
  expect(await logOf(again)).toContain('[dismissed] F1. mean.js:3');
});

test('a fixer that drops the confirming test leaves the finding open, with a warning', async () => {
  cast({ ...CONFIRMS, fix: 'rm c1.test.js' });
  const task = await run(numbersProject(), '--review');
  expect([standings(task), codes(task)]).toEqual([
    ['confirmed open'],
    ['review.test_changed', 'review.open'],
  ]);
});

test.each([
  ['does not load', { content: 'this is not code' }],
  ['replaces a file', { path: 'first.test.js' }],
  ['lies outside', { path: '../a.test.js' }],
])('a test that %s confirms nothing', async (_, fault) => {
  cast({ ...CONFIRMS, tests: { tests: [{ ...testOfMean('c1'), ...fault }] } });
  const task = await run(numbersProject(), '--review');
  expect([standings(task), task.change.fileCount]).toEqual([['question open'], 1]);
});

test("a claim about a framework goes on only with a passage from the repository's docs", async () => {
  cast({
    ...CONFIRMS,
    review: { claims: [claim({ framework: 'Astro', title: 'Islands divide wrongly' })] },
    fix: MENDS_MEAN,
  });
  const docs = { 'manual/a.md': '# Routing\nPages are files.\n# Islands\nAn island must not divide.\n' };
  const task = await run(numbersProject({ review: { docs: ['manual'] } }, docs), '--review');
  expect([task.status, standings(task)]).toEqual(['done', ['confirmed fixed']]);
  expect(await logOf(task)).toContain('From the docs, manual/a.md:\n# Islands\nAn island must not divide.');
});

test('a malformed reply gets one repair, and after that counts as not reviewed', async () => {
  cast({ review: 'echo All good.', repair: { claims: [] } });
  expect((await run(numbersProject(), '--review')).status).toBe('done');

  cast({ review: { claims: [{ path: 'mean.js' }] } });
  const task = await run(numbersProject(), '--review');
  expect([task.status, steps(task), codes(task)]).toEqual([
    'waiting',
    ['implement', 'review', 'review'],
    ['review.incomplete'],
  ]);
  expect(task.review.notReviewed).toEqual(['No usable review came for mean.js.']);
});

test('a large change is split, so that every line reaches a reviewer', async () => {
  const implement = 'seq -f "value number %g of the big list" 2000 > big.txt; echo x > yarn.lock';
  cast({ implement, review: { claims: [] } });
  const task = await run(numbersProject(), '--review');
  expect(steps(task).length).toBeGreaterThan(2);
  expect(task.review.notReviewed.join()).toContain('left out: yarn.lock');
  expect(await logOf(task)).not.toContain('characters left out');
});

test('a person picks which findings of the adversarial pass are fixed', async () => {
  const attack = { claims: [claim(), claim({ title: 'Also this' })] };
  const tests = { tests: [testOfMean('c1'), testOfMean('c2')] };
  cast({ review: { claims: [] }, attack, refute: stand('c1', 'c2'), tests, fix: MENDS_MEAN });
  const { id, waitingFor } = await run(numbersProject(), '--adversarial');
  expect(waitingFor).toBe('form');
  const task = await sluice.json('answer', id, 'fix=c2');
  expect(standings(task)).toEqual(['confirmed dismissed', 'confirmed fixed']);
  expect(task.change.files.map(({ path }) => path)).toEqual(['c2.test.js', 'mean.js']);
});

test("a person's branch is reviewed against where it began, and fixes go on top of it", async () => {
  const repo = numbersProject({}, { '.env': 'A=1\n' });
  expect((await sluice.json('review', '--repo', repo.path)).error.code).toBe('review.no_changes');
  repo.git('checkout', '-qb', 'mine');
  const head = repo.commit({ 'mean.js': BROKEN, '.env': 'A=changed-by-me\n' });
  repo.git('checkout', '-q', 'main');
  repo.commit({ 'later.txt': '' });

  cast({ review: { claims: [] } });
  const clean = await sluice.json('review', 'mine', '--repo', repo.path);
  expect([clean.status, clean.branch, clean.change.fileCount]).toEqual(['done', null, 2]);
  expect(await logOf(clean)).not.toContain('changed-by-me');

  cast({ ...CONFIRMS, fix: MENDS_MEAN });
  const { branch } = await sluice.json('review', 'mine', '--repo', repo.path, '--yes');
  expect(repo.git('rev-parse', `${branch}^`)).toBe(head);
  expect(repo.git('diff', '--name-only', head, branch)).toBe('c1.test.js\nmean.js');
});

test('a claim about removed code stands, and paths are read as agents write them', async () => {
  const claims = [
    claim({ quote: '      -  return 0;' }),
    claim({ path: 'report.js', quote: 'export const report' }),
    claim({ path: 'legacy.js', quote: 'export const half' }),
    claim({ path: 'b/mean.js:3' }),
    claim({ path: 'report.js', quote: 'never there' }),
  ];
  cast({
    implement: `rm report.js; mv legacy.js old.js; ${WRITES_MEAN}`,
    review: { claims },
    refute: stand('c4'),
    tests: { tests: [{ ...testOfMean('c4'), path: '/sluice/work/c4.test.js' }] },
    fix: MENDS_MEAN,
  });
  const task = await run(numbersProject(), '--review');
  expect(task.review.findings.map((each) => [each.path, each.line, each.removed, each.standing])).toEqual([
    ['mean.js', 2, true, 'question'],
    ['report.js', 2, true, 'question'],
    ['old.js', 1, false, 'elsewhere'],
    ['mean.js', 3, false, 'confirmed'],
  ]);
  expect([task.status, task.review.dropped]).toEqual(['waiting', 1]);
  expect(await logOf(task)).toMatch(
    /renamed from legacy\.js.*Code that the change removed: export const report/s,
  );
});
