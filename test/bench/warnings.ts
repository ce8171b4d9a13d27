import { inspector } from '../runner/checks/warnings/inspect.ts';
import { sideBySide } from './measure.ts';

/** The hardest change to follow: every test gets a new name and a new body. */
function rewriteOf(count) {
  const tests = (name, subject) =>
    Array.from(
      { length: count },
      (_, at) => `test('${name} ${at}', () => assert.equal(${subject}(${at}), 'x${at}'));\n`,
    ).join('');
  const inspect = inspector({ 'a.test.js': tests('old', 'f') });
  const change = { 'a.test.js': tests('new', 'g') };
  return async () => {
    const { warnings } = await inspect(change);
    if (warnings.length > 0) throw new Error(warnings[0].message);
  };
}

export async function warnings() {
  const [ours, theirs] = await sideBySide(3, [rewriteOf(20_000), rewriteOf(2000)]);
  return [
    { work: 'Warnings, 20,000 rewritten tests', unit: 'ms', ours, peer: '2,000 of them', theirs, target: 12 },
  ];
}
