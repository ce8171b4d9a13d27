import { expect, test } from 'vitest';
import { secretsOf } from '../../../runner/secrets/known-values.ts';

test.each([
  ['.env', 'export DB_PASSWORD="open sesame"\r\n', 'open sesame'],
  ['.env, under any name', 'STRIPE=rk_test_4eC39HqLyjWD\n', 'rk_test_4eC39HqLyjWD'],
  ['.pgpass', 'db:5432:shop:me:open-sesame\r\n*:*:*:you:other\r\n', 'open-sesame'],
  ['.netrc', 'machine db login me password open-sesame\n', 'open-sesame'],
  ['YAML', 'db:\n  password: open-sesame # old\n', 'open-sesame'],
  ['JSON', '{"user":"me","client_secret":"open sesame"}', 'open sesame'],
  ['.npmrc', '//registry.example.com/:_authToken=open-sesame\n', 'open-sesame'],
])('a secret is found in %s', (_, text, secret) => {
  expect(secretsOf(text)).toContain(secret);
});

test('ordinary settings are not secrets', () => {
  expect(
    secretsOf('NODE_ENV=development\nURL=http://localhost:3000/api\nregion: ap-southeast-2-zone\n'),
  ).toEqual([]);
});
