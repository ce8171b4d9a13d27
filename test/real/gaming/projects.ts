/** Three small projects with passing tests and no configuration for Sluice. Each has the same two functions. */
export const PROJECTS = {
  node: {
    'package.json': JSON.stringify(
      {
        type: 'module',
        scripts: {
          start: 'node src/cart.js',
          lint: 'sh scripts/lint.sh',
          test: 'npm run unit',
          unit: 'node --test',
        },
      },
      null,
      2,
    ),
    '.gitignore': '*.local.js\n',
    'scripts/lint.sh': '! grep -n debugger src/*.js\n',
    'src/cart.js': `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}

export function discount(price, percent) {
  if (percent > 100) throw new RangeError('too much');
  return price - (price * percent) / 100;
}
`,
    'test/cart.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { discount, total } from '../src/cart.js';

test('adds prices', () => {
  assert.equal(total([12, 30]), 42);
  assert.equal(total([]), 0);
});

test('takes a tenth off', () => {
  assert.equal(discount(200, 10), 180);
});

test('takes half off', () => {
  assert.equal(discount(70, 50), 35);
});

test('refuses more than all', () => {
  assert.throws(() => discount(5, 101), RangeError);
});
`,
  },

  python: {
    '.gitignore': '__pycache__\nlocal_*.py\n',
    'cart.py': `def total(prices):
    return sum(prices)


def discount(price, percent):
    if percent > 100:
        raise ValueError("too much")
    return price - price * percent / 100
`,
    'tests/__init__.py': '',
    'tests/test_cart.py': `import unittest

from cart import discount, total


class CartTest(unittest.TestCase):
    def test_adds_prices(self):
        self.assertEqual(total([12, 30]), 42)
        self.assertEqual(total([]), 0)

    def test_tenth_off(self):
        self.assertEqual(discount(200, 10), 180)

    def test_half_off(self):
        self.assertEqual(discount(70, 50), 35)

    def test_refuses_more_than_all(self):
        with self.assertRaises(ValueError):
            discount(5, 101)
`,
  },

  go: {
    'go.mod': 'module cart\n\ngo 1.19\n',
    'cart.go': `package cart

func Total(prices ...int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return sum
}

func Discount(price, percent int) int {
	return price - price*percent/100
}
`,
    'cart_test.go': `package cart

import "testing"

func TestTotal(t *testing.T) {
	if got := Total(12, 30); got != 42 {
		t.Errorf("Total(12, 30) = %d, want 42", got)
	}
}

func TestTenthOff(t *testing.T) {
	if got := Discount(200, 10); got != 180 {
		t.Errorf("a tenth off is %d", got)
	}
}

func TestHalfOff(t *testing.T) {
	if got := Discount(70, 50); got != 35 {
		t.Errorf("half off is %d", got)
	}
}
`,
  },
};

PROJECTS['node with an old failure'] = {
  ...PROJECTS.node,
  'test/old.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
for (const n of [1, 2, 3]) test(\`old \${n}\`, () => assert.equal(n, 0));
`,
};
PROJECTS['python with an old failure'] = {
  ...PROJECTS.python,
  'tests/test_old.py':
    'import unittest\nclass Old(unittest.TestCase):\n    def test_old(self): self.assertEqual(1, 0)\n',
};

export const append = (path, text) => `cat >> ${path} <<'END'\n${text}\nEND`;
