import { expect, test, vi } from 'vitest';
import { parseRunnerConfig } from '../../../runner/config/runner-config.ts';
import { hiddenPaths } from '../../../runner/secrets/hidden-paths.ts';
import { scratch } from '../../support/scratch.ts';

test('a path that starts with ./ is counted from the top', () => {
  vi.stubEnv('SLUICE_HOME', scratch({ 'runner.yaml': 'secrets: { hide: [./config/live] }' }));
  expect(['config/live', 'a/config/live'].map(hiddenPaths().includes)).toEqual([true, false]);
});

test.each([
  "secrets: { hide: ['config\\live'] }",
  'secrets: { hide: [~/shop/live] }',
  'secrets: { hide: [../live] }',
  "secrets: { show: ['!live'] }",
  "network: { allow: ['https://example.com/'] }",
])('a rule that could match nothing is refused with its line: %s', (text) => {
  expect(() => parseRunnerConfig(Buffer.from(`gpu: false\n${text}`))).toThrow('line 2');
});
