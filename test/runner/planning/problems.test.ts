import { expect, test } from 'vitest';
import { WorkPlan } from '../../../core/protocol/plan.ts';
import { problemsOf } from '../../../runner/planning/problems.ts';
import { item, planOf } from '../../support/planning.ts';

const GROUND = {
  files: new Set(['old.js', 'vault/key']),
  isProtected: (path) => path.startsWith('vault/'),
  checks: new Map([
    ['test', true],
    ['lint', false],
  ]),
};
const problems = (plan) => problemsOf(WorkPlan.parse(plan), GROUND).map(({ message }) => message);
const accepting = (criterion) => item('a', { acceptance: [{ text: 'It holds', ...criterion }] });

test.each([
  [[], 'the plan has no item'],
  [[item('a', { modify: ['new.js'] })], 'new.js does not exist'],
  [[item('a', { create: ['./old.js'] })], './old.js exists already, so list it under modify'],
  [[item('a', { modify: ['x/../vault/key'] })], 'x/../vault/key is protected'],
  [[accepting({ test: 'vault/a.test.js' })], 'vault/a.test.js is protected'],
  ...['../a', '/etc/a', '.git/config', '~/a', '.'].map((path) => [
    [item('a', { create: [path] })],
    `${path} is not a file of the repository`,
  ]),
  [[item('a'), item('b', { modify: ['a.txt'] })], 'a.txt is created by a, so add that to needs'],
  [
    [item('a'), item('b', { create: ['a.txt'], needs: ['a'] })],
    'a.txt exists already, so list it under modify',
  ],
  [[item('a', { needs: ['z'] })], 'there is no item z'],
  [[item('a'), item('a')], 'two items have the id a'],
  [[item('a', { create: [] })], 'a changes no file, so fold it into the item that does'],
  [[item('a', { acceptance: [] })], 'a has no acceptance criterion'],
  [[accepting({ check: 'e2e' })], 'there is no check e2e, only test, lint'],
  [[accepting({ check: 'lint' })], 'the check lint cannot run on this runner'],
  [
    [item('a', { create: [...'abcdefghijklmnopqrstu'] })],
    'a changes 21 files, so split it into items of at most 20',
  ],
])('problem %#: $1', (items, message) => expect(problems(planOf(...items))).toEqual([message]));

test('each item of a cycle is named', () => {
  expect(
    problems(planOf(item('a', { needs: ['b'] }), item('b', { needs: ['a'] }), item('c', { needs: ['b'] }))),
  ).toEqual(['a', 'b'].map((id) => `${id} needs itself, directly or through others`));
});

test('an item may use a file that it needs through another, and a plan has a test or a reason', () => {
  const items = [
    item('a'),
    item('b', { needs: ['a'] }),
    item('c', { needs: ['b'], modify: ['a.txt', 'old.js'] }),
  ];
  expect(problems(planOf(...items))).toEqual([]);
  expect(problems({ items })).toEqual(['no criterion names a test, and withoutTests gives no reason']);
  expect(problems({ items: [accepting({ test: 'a.test.js' })] })).toEqual([]);
});

test('a key that is left empty holds nothing', () => {
  expect(
    problems({ ...planOf(item('a', { needs: null, modify: null, description: null })), summary: null }),
  ).toEqual([]);
});
