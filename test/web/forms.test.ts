import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { isComplete, toSend } from '../../web/form/answers.ts';
import { BLANK, newTask } from '../../web/new-task/request-draft.ts';
import { shellWord } from '../../web/ui/shell-word.ts';

const when = { field: 'decision', is: 'reject' };
const fields = [
  { id: 'decision', type: 'choice', required: true },
  { id: 'message', type: 'text', required: true, when },
  { id: 'mustPass', type: 'choices', required: false, when },
];

test('a required field counts only while it applies', () => {
  expect(isComplete(fields, {})).toBe(false);
  expect(isComplete(fields, { decision: 'approve' })).toBe(true);
  expect(isComplete(fields, { decision: 'reject', message: ' \n' })).toBe(false);
  expect(isComplete(fields, { decision: 'reject', message: 'No' })).toBe(true);
});

test('blank and abandoned answers are not sent', () => {
  expect(toSend(fields, { decision: 'approve', message: 'No' })).toEqual({ decision: 'approve' });
  expect(toSend(fields, { decision: 'reject', message: 'No', mustPass: [] })).toEqual({
    decision: 'reject',
    message: 'No',
  });
});

test('a new task drops the choices that its repository no longer offers', () => {
  const checks = [
    { name: 'test', failing: true },
    { name: 'lint', failing: false },
  ];
  const draft = { ...BLANK, dirty: true, mustPass: ['test', 'lint', 'gone'] };
  expect(newTask(draft, { repo: '/r', dirty: false, workflows: [], checks, review: {} })).toMatchObject({
    dirty: false,
    mustPass: ['test'],
  });
});

test.each(['/plain/path', '/My Project', "/it's", '/$(echo no) `echo no` *', '/資料'])(
  'a shell reads %s back as one word',
  (path) => {
    expect(execFileSync('sh', ['-c', `printf '<%s>' ${shellWord(path)}`], { encoding: 'utf8' })).toBe(
      `<${path}>`,
    );
  },
);
