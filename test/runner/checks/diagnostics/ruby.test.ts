import { expect, test } from 'vitest';
import { newDiagnostics } from '../../../../runner/checks/diagnostics/compare.ts';
import { read } from '../../../../runner/checks/diagnostics/read.ts';
import printed from './ruby-output.json' with { type: 'json' };

const fresh = (before, after) =>
  newDiagnostics(read(printed[before]), read(printed[after])).map(({ path, line, name }) => [
    path,
    line,
    name,
  ]);

test("Minitest's new failure is told from an old one, whatever its order and speed", () => {
  expect(fresh('minitest-old', 'minitest-new')).toEqual([['test/m_test.rb', 5, 'MTest > test_add']]);
  expect(fresh('minitest-new', 'minitest-again')).toEqual([]);
  expect(read(printed['minitest-new']).ran).toBe(2);
});

test("RSpec's new failure is told from an old one and from a pending example", () => {
  expect(fresh('rspec-old', 'rspec-new')).toEqual([['spec/m_spec.rb', 3, 'm adds']]);
});
