import assert from 'node:assert/strict';
import { newDiagnostics } from '../../runner/checks/diagnostics/compare.ts';
import { read } from '../../runner/checks/diagnostics/read.ts';
import { sideBySide } from './measure.ts';

/** Reads two outputs of tsc, in which every line has moved and one is new, and compares them. */
function comparison(count) {
  const output = (length, shift) =>
    Array.from(
      { length },
      (_, n) => `src/m${n % 997}.ts(${n + shift},7): error TS2304: Cannot find name 'name${n.toString(36)}'.`,
    ).join('\n');
  const [before, after] = [output(count, 1), output(count + 1, 2)];
  return () => assert.equal(newDiagnostics(read(before), read(after)).length, 1);
}

export async function diagnostics() {
  const [ours, theirs] = await sideBySide(7, [comparison(100_000), comparison(10_000)]);
  return [
    { work: '100,000 diagnostics read and compared', unit: 'ms', ours, peer: '10,000', theirs, target: 12 },
  ];
}
