export const REQUEST = 'Split a bill evenly between people, without losing a cent';

const BILL = `/** All amounts are in cents. */
export function total(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function withTip(cents, percent) {
  return Math.round(cents * (1 + percent / 100));
}
`;

const BILL_TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total, withTip } from '../src/bill.js';

test('adds up the items', () => {
  assert.equal(total([{ price: 450, quantity: 2 }, { price: 300, quantity: 1 }]), 1200);
});

test('adds a tip', () => {
  assert.equal(withTip(1200, 15), 1380);
});
`;

const MANIFEST = {
  name: 'bill-splitter',
  private: true,
  type: 'module',
  scripts: { test: 'node --test --test-reporter=spec' },
};

export const SAMPLE_FILES = {
  'package.json': `${JSON.stringify(MANIFEST, null, 2)}\n`,
  'README.md': '# Bill splitter\n\nA sample project for the Sluice demo.\n',
  'src/bill.js': BILL,
  'test/bill.test.js': BILL_TEST,
};

export const SPLIT_TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitBill } from '../src/bill.js';

test('splits an even bill', () => {
  assert.deepEqual(splitBill(900, 3), [300, 300, 300]);
});

test('loses no cent', () => {
  assert.deepEqual(splitBill(1000, 3), [334, 333, 333]);
});
`;

export const FIRST_ATTEMPT = `${BILL}
export function splitBill(cents, people) {
  return Array(people).fill(Math.round(cents / people));
}
`;

export const SECOND_ATTEMPT = `${BILL}
/** The first few people pay one cent more when the bill does not divide evenly. */
export function splitBill(cents, people) {
  const share = Math.floor(cents / people);
  const spare = cents % people;
  return Array.from({ length: people }, (_, index) => share + (index < spare ? 1 : 0));
}
`;
