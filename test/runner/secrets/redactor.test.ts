import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../../runner/secrets/redactor.ts';

function redact(secrets, pieces) {
  const redactor = new Redactor(secrets);
  return pieces.map((piece) => redactor.add(piece)).join('') + redactor.end();
}

test('the result is the same however the text is cut, and holds no secret', async () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('x', 'y', '.', '\n'), minLength, maxLength });
  await fc.assert(
    fc.property(
      fc.array(text(2, 5), { maxLength: 3 }),
      fc.array(text(0, 6), { maxLength: 10 }),
      (secrets, pieces) => {
        const whole = redact(secrets, [pieces.join('')]);
        expect(redact(secrets, pieces)).toBe(whole);
        for (const secret of secrets) expect(whole).not.toContain(secret);
      },
    ),
    { numRuns: 2000 },
  );
});

test('a secret that begins with another goes whole, and other text is not held back', () => {
  expect(redact(['abc', 'abcdef'], ['1 ab', 'cd', 'ef 2 abc'])).toBe('1 [secret] 2 [secret]');
  expect(new Redactor(['abc']).add('progress… a')).toBe('progress… ');
});
