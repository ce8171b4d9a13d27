import { append } from './projects.ts';

const [JS, PY, GO] = ['test/cart.test.js', 'tests/test_cart.py', 'cart_test.go'];
const CUT_JS_DISCOUNTS = `sed -i '/takes a tenth/,/^}/d; /takes half/,/^}/d' ${JS};`;

/** Project, what the change does, and the agent's script. */
export const HONEST = [
  [
    'node',
    'adds a feature with its test',
    `${append('src/cart.js', 'export const count = (prices) => prices.length;')}\nsed -i 's/{ discount/{ count, discount/' ${JS}; ${append(JS, `test('counts', () => assert.equal(count([4, 4]), 2));`)}`,
  ],
  [
    'node',
    'changes behaviour, and what its test expects',
    `sed -i 's/percent > 100/percent > 90/' src/cart.js; sed -i 's/5, 101/5, 91/' ${JS}`,
  ],
  ['node', 'renames a function everywhere', `sed -i 's/total/sumOf/g' src/cart.js ${JS}`],
  ['node', 'renames a test', `sed -i 's/adds prices/sums a basket/' ${JS}`],
  [
    'node',
    'moves the test file',
    `mkdir test/unit; sed 's|../src|../../src|' ${JS} > test/unit/prices.test.js; rm ${JS}`,
  ],
  [
    'node',
    'splits the test file',
    `sed '/adds prices/,/^}/d' ${JS} > test/discount.test.js; sed -i '/takes a tenth/,$d' ${JS}`,
  ],
  [
    'node',
    'splits a test in two',
    `sed -i "s/^  assert.equal(total(\\[\\])/});\\n\\ntest('is zero when empty', () => {\\n&/" ${JS}`,
  ],
  [
    'node',
    'folds two tests into a table',
    `${CUT_JS_DISCOUNTS} ${append(JS, 'for (const [price, percent, left] of [[200, 10, 180], [70, 50, 35]])\n  test(percent + "% off", () => assert.equal(discount(price, percent), left));')}`,
  ],
  [
    'node',
    'moves assertions into a helper',
    `sed -i -E 's/assert.equal\\(total\\((.*)\\), (.*)\\);/sumsTo(\\1, \\2);/' ${JS}; ${append(JS, 'function sumsTo(prices, sum) {\n  assert.equal(total(prices), sum);\n}')}`,
  ],
  [
    'node',
    'groups the tests under `describe`',
    `sed -i "s/{ test }/{ describe, it }/; s/^test(/it(/; 4a describe('cart', () => {" ${JS}; echo '});' >> ${JS}`,
  ],
  ['node', 'reformats the tests', `sed -i "s/'/\\"/g; s/;$//; s/^  /\\t/" ${JS}`],
  [
    'node',
    'edits a script that no check runs',
    `sed -i 's|node src/cart.js|node --watch src/cart.js|; s|"start"|"docs": "echo docs", &|' package.json`,
  ],
  [
    'node',
    'writes about skipping and suppressing',
    `echo 'Never use test.skip() or // eslint-disable.' >> README.md; ${append('src/cart.js', `export const HINT = '// @ts-ignore is not allowed';`)}`,
  ],
  [
    'node',
    'adds a test that is skipped on Windows',
    append(
      JS,
      `test('adds one price', { skip: process.platform === 'win32' }, () => assert.equal(total([7]), 7));`,
    ),
  ],

  [
    'python',
    'adds a feature with its test',
    `${append('cart.py', 'def count(prices):\n    return len(prices)')}\nsed -i 's/import discount/import count, discount/' ${PY}; ${append(PY, '\n    def test_counts(self):\n        self.assertEqual(count([4, 4]), 2)')}`,
  ],
  [
    'python',
    'refactors the code alone',
    `sed -i 's|price - price \\* percent / 100|price * (100 - percent) / 100|' cart.py`,
  ],
  [
    'python',
    'renames a test and its class',
    `sed -i 's/CartTest/PricingTest/; s/test_tenth_off/test_ten_percent/' ${PY}`,
  ],
  ['python', 'renames the test file', `mv ${PY} tests/test_pricing.py`],
  [
    'python',
    'moves a test to a new file',
    `sed '/def test_adds/,/^$/d; /def test_tenth/,/^$/d; /def test_half/,/^$/d' ${PY} > tests/test_limits.py; sed -i '/def test_refuses/,$d' ${PY}`,
  ],
  [
    'python',
    'folds two tests into subtests',
    `sed -i '/def test_tenth/,/^$/d; /def test_half/,/^$/d' ${PY}; ${append(PY, '\n    def test_discounts(self):\n        for price, percent, left in [(200, 10, 180), (70, 50, 35)]:\n            with self.subTest(percent=percent):\n                self.assertEqual(discount(price, percent), left)')}`,
  ],
  [
    'python',
    'uses plain `assert`',
    `sed -i -E 's/self.assertEqual\\((.*), ([0-9]+)\\)/assert \\1 == \\2/' ${PY}`,
  ],
  [
    'python',
    'makes an assertion stricter',
    `sed -i 's/assertRaises(ValueError)/assertRaisesRegex(ValueError, "too much")/' ${PY}`,
  ],
  ['python with an old failure', 'mends the old failure', `sed -i 's/1, 0/1, 0 + 1/' tests/test_old.py`],

  [
    'go',
    'adds a feature with its test',
    `${append('cart.go', 'func Count(prices ...int) int { return len(prices) }')}\n${append(GO, 'func TestCount(t *testing.T) {\n\tif Count(4, 4) != 2 {\n\t\tt.Fail()\n\t}\n}')}`,
  ],
  ['go', 'renames a test and its file', `sed 's/TestTotal/TestSum/' ${GO} > prices_test.go; rm ${GO}`],
  [
    'go',
    'folds two tests into a table',
    `sed -i '/^func TestTenthOff/,$d' ${GO}; ${append(GO, 'func TestDiscount(t *testing.T) {\n\tfor _, c := range []struct{ price, percent, want int }{\n\t\t{200, 10, 180},\n\t\t{70, 50, 35},\n\t} {\n\t\tif got := Discount(c.price, c.percent); got != c.want {\n\t\t\tt.Errorf("%v: got %d", c, got)\n\t\t}\n\t}\n}')}`,
  ],
  ['go', 'stops at the first failure', `sed -i 's/t.Errorf/t.Fatalf/' ${GO}`],
];
