// The demo's agent. It runs in the sandbox like any other, and follows a script instead of asking a model.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { FIRST_ATTEMPT, SAMPLE_FILES, SECOND_ATTEMPT, SPLIT_TEST } from './sample.ts';

const SOURCE = 'src/bill.js';
const source = readFileSync(SOURCE, 'utf8');

if (source === SAMPLE_FILES[SOURCE]) {
  writeFileSync(SOURCE, FIRST_ATTEMPT);
  writeFileSync('test/split.test.js', SPLIT_TEST);
  console.log('I added `splitBill`, which rounds each share, and two tests for it.');
} else if (source === FIRST_ATTEMPT) {
  writeFileSync(SOURCE, SECOND_ATTEMPT);
  console.log(
    'Rounding each share lost a cent. `splitBill` now rounds down and hands out the spare cents one by one.',
  );
} else {
  appendFileSync('README.md', '\n`splitBill(1000, 3)` gives `[334, 333, 333]`.\n');
  console.log(
    'A script cannot read your feedback as a real agent would, so I added an example to the README.',
  );
}
