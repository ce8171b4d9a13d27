import { expect, test } from 'vitest';
import { localPath } from '../../web/sign-in/local-path.ts';

const ORIGIN = 'http://127.0.0.1:4000';

test('signing in leads on to a page of this origin', () => {
  expect(localPath('/tasks/abc?view=review', ORIGIN)).toBe('/tasks/abc?view=review');
});

test.each([
  undefined,
  '',
  'https://other.test/x',
  '//other.test/x',
  '/\\other.test/x',
  '/\t/other.test/x',
  '/.//other.test',
  'javascript:1',
  '//',
])('next=%j leads to the inbox', (next) => expect(localPath(next, ORIGIN)).toBe('/'));
