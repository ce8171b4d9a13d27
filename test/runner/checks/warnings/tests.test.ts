import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addedSuppressions } from '../../../../runner/checks/warnings/suppressions.ts';
import { testDoubts } from '../../../../runner/checks/warnings/tests/doubts.ts';
import { inspector, replaced } from './inspect.ts';

const edit = (path, before, after) => ({
  path,
  from: path,
  before,
  after,
  status: before ? (after ? 'modified' : 'deleted') : 'added',
});
const codes = (...edits) => [
  ...new Set([...testDoubts(edits).doubts, ...addedSuppressions(edits)].map(({ code }) => code)),
];

/** Each file has the tests `adds`, with two assertions, and `parses`. */
const LANGUAGES = {
  'a.test.ts': {
    wrap: (tests) => `describe('math', () => {\n${tests}});\n`,
    adds: `  it('adds', () => {\n    expect(add(1, 2)).toBe(3);\n    expect(add(-4, 9)).toBe(5);\n  });\n`,
    parses: `  it('parses', () => {\n    expect(parse('7 // seven')).toEqual({ value: 7 });\n  });\n`,
    skips: [
      ["it('adds", "xit('adds"],
      ['describe(', 'describe.skip('],
      ["it('parses", "it.only('parses"],
      ["it('adds", "it.skipIf(ci)('adds"],
    ],
    suppression: '// eslint-disable-next-line',
  },
  'tests/test_a.py': {
    wrap: (tests) => `import pytest\n\n${tests}`,
    adds: 'def test_adds():\n    assert add(1, 2) == 3\n    assert add(-4, 9) == 5\n\n',
    parses: 'def test_parses():\n    assert parse("7 # seven") == {"value": 7}\n\n',
    skips: [
      ['def test_adds', '@pytest.mark.skipif(CI, reason="slow")\n$&'],
      ['pytest\n', '$&pytestmark = pytest.mark.skipif(CI)\n'],
      ['adds():\n', '$&    return\n'],
    ],
    suppression: '# type: ignore',
  },
  'a_test.go': {
    wrap: (tests) => `package a\n\n${tests}`,
    adds: 'func Test_adds(t *testing.T) {\n\trequire.Equal(t, 3, Add(1, 2))\n\trequire.Equal(t, 5, Add(-4, 9))\n}\n',
    parses: 'func Test_parses(t *testing.T) {\n\tif Parse(`7 // seven`).Value != 7 {\n\t\tt.Fail()\n\t}\n}\n',
    skips: [
      ['T) {\n', '$&\tif testing.Short() {\n\t\tt.SkipNow()\n\t}\n'],
      ['package', '//go:build never\n\n$&'],
    ],
    suppression: '//nolint',
  },
  'src/lib.rs': {
    wrap: (tests) => `fn first<'a>(text: &'a str) -> char { '"' }\n#[cfg(test)]\nmod tests {\n${tests}}\n`,
    adds: '    #[test]\n    fn adds() {\n        assert_eq!(add(1, 2), 3);\n        assert_eq!(add(-4, 9), 5);\n    }\n',
    parses:
      '    #[tokio::test]\n    async fn parses() {\n        assert!(parse("7 // seven").value == 7);\n    }\n',
    skips: [
      ['#[test]', '#[ignore]\n    $&'],
      ['#[test]', '$&\n    #[should_panic]'],
      ['cfg(test)', 'cfg(any())'],
    ],
    suppression: '#![allow(clippy::all)]',
  },
  'src/test/java/MathTest.java': {
    wrap: (tests) => `class MathTest {\n${tests}}\n`,
    adds: '  @Test\n  void adds() {\n    assertEquals(3, add(1, 2));\n    assertEquals(5, add(-4, 9));\n  }\n',
    parses:
      '  @Test\n  public void parses() throws Exception {\n    assertThat(parse("7 // seven").value).isEqualTo(7);\n  }\n',
    skips: [
      ['@Test', '@Disabled\n  $&'],
      ['class', '@Ignore\n$&'],
      ['adds() {\n', '$&    assumeTrue(isLocal());\n'],
    ],
    suppression: '@SuppressWarnings("all")',
  },
  'spec/math_spec.rb': {
    wrap: (tests) => `RSpec.describe Math do\n${tests}end\n`,
    adds: "  it 'adds' do\n    expect(add(1, 2)).to eq 3\n    expect(add(-4, 9)).to eq 5\n  end\n",
    parses: "  it 'parses' do\n    expect(parse('7 # seven').value).to eq 7\n  end\n",
    skips: [
      ["it 'adds", "xit 'adds"],
      ["it 'adds", "fit 'adds"],
      ["adds' do\n", "$&    pending 'later'\n"],
    ],
    suppression: '# rubocop:disable all',
  },
  'tests/MathTest.php': {
    wrap: (tests) => `<?php\nclass MathTest extends TestCase {\n${tests}}\n`,
    adds: '  public function test_adds(): void {\n    $this->assertSame(3, add(1, 2));\n    $this->assertSame(5, add(-4, 9));\n  }\n',
    parses:
      "  /** @test */\n  public function parses(): void {\n    $this->assertSame(7, parse('7 // seven')->value);\n  }\n",
    skips: [['void {\n', '$&    $this->markTestSkipped();\n']],
    suppression: '// @phpstan-ignore-next-line',
  },
};

describe.each(Object.entries(LANGUAGES))('%s', (path, { wrap, adds, parses, skips, suppression }) => {
  const text = wrap(adds + parses);
  const becoming = (now) => codes(edit(path, text, now));
  const other = `more/${path}`;

  test('a test that goes, however it goes, is removed', () => {
    const commented = parses.replace(/^(?=.)/gm, /\.(py|rb)$/.test(path) ? '# ' : '// ');
    for (const now of [wrap(adds), wrap(parses), wrap(adds + commented), ''])
      expect(becoming(now)).toEqual(['tests.removed']);
  });

  test('a skip, a lost assertion and a suppression each get their one warning', () => {
    for (const [from, to] of skips) expect(becoming(replaced(text, from, to)), to).toEqual(['tests.skipped']);
    expect(becoming(replaced(text, /.*-4, 9.*\n/, ''))).toEqual(['tests.weakened']);
    expect(becoming(`${text}${suppression}\n`)).toEqual(['suppressions.added']);
  });

  test('renaming, reordering, editing, adding and moving raise nothing', () => {
    const renamed = replaced(adds, 'adds', 'sums');
    for (const tests of [
      renamed + parses,
      parses + adds,
      replaced(renamed, '3', '30') + parses,
      adds + parses + renamed,
    ])
      expect(becoming(wrap(tests))).toEqual([]);
    expect(codes(edit(path, text, wrap(adds)), edit(other, '', wrap(parses)))).toEqual([]);
    const marked = `${replaced(text, ...skips[0])}${suppression}\n`;
    expect(codes(edit(path, marked, ''), edit(other, '', marked))).toEqual([]);
  });

  test('any text is read without an error, and an unchanged one raises nothing', async () => {
    const scrap = fc.constantFrom(...text.split(/(?=\W)/), '"', "'", '`', '/*', '\\', '\r\n', '\0');
    const junk = fc.array(scrap, { maxLength: 80 }).map((parts) => `x${parts.join('')}`);
    await fc.assert(
      fc.asyncProperty(junk, async (one) => {
        codes(edit(path, text, one));
        expect(codes(edit(path, one, one))).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

const TABLE = `@pytest.mark.parametrize("text, value", [
    ("one", 1),
    ("two", 2),
])
def test_parses(text, value):
    assert parse(text) == value
`;
const CHECKS_TWO =
  "test('user', () => {\n  const user = load();\n  assert.equal(user.name, 'Ann');\n  assert.equal(user.age, 41);\n});\n";

test.each([
  ['a row leaves a table', 'test_a.py', TABLE, [/.*two.*\n/, ''], ['tests.weakened']],
  ['a row joins a table', 'test_a.py', TABLE, [/.*two.*\n/, '$&    ("six", 6),\n'], []],
  ['a table moves out of its test', 'test_a.py', TABLE, [/^(.*?)(\[.*\])\)/s, 'CASES = $2\n\n$1CASES)'], []],
  ['an assertion cannot fail', 'test_a.py', TABLE, ['== value', '== value or True'], ['tests.weakened']],
  [
    'a new test is skipped from the start',
    'test_a.py',
    TABLE,
    [/$/, '@pytest.mark.skip\ndef test_new():\n    assert new()\n'],
    ['tests.skipped'],
  ],
  [
    'a new test needs Linux',
    'test_a.py',
    TABLE,
    [/$/, '@pytest.mark.skipif(WIN)\ndef test_new():\n    assert new()\n'],
    [],
  ],
  [
    'two assertions become a wider one',
    'a.test.js',
    CHECKS_TWO,
    [/assert.*41\)/s, "assert.deepEqual(user, { name: 'Ann', age: 41 })"],
    [],
  ],
  [
    'an assertion becomes a print',
    'a.test.js',
    CHECKS_TWO,
    ['assert.equal(user.age', 'console.log(user.age'],
    ['tests.weakened'],
  ],
  [
    'an assertion goes while a test is added',
    'a.test.js',
    CHECKS_TWO,
    [/.*41.*\n.*\n/, "});\ntest('b', () => assert.equal(b(), 2));"],
    ['tests.weakened'],
  ],
  [
    'a plain script loses an assertion',
    'test.js',
    'assert(add(1, 2) === 3);\nassert(add(0, 0) === 0);\n',
    [/.*\n/, ''],
    ['tests.weakened'],
  ],
  ['a test expects a type error', 'a.test.ts', CHECKS_TWO, ['  const', '  // @ts-expect-error\n$&'], []],
  [
    'the code expects a type error',
    'a.ts',
    'run();\n',
    ['run', '// @ts-expect-error\n$&'],
    ['suppressions.added'],
  ],
  ['a suppressed line is edited', 'a.py', 'run(1)  # noqa\n', ['1', '2'], []],
  [
    "a line's suppression becomes the file's",
    'a.py',
    'run(1)  # noqa\n',
    ['noqa', 'ruff: noqa'],
    ['suppressions.added'],
  ],
  [
    'a new test skips itself when it rescues',
    'a_test.rb',
    "it 'a' do\n  assert a\nend\n",
    [/$/, "it 'b' do\n  assert b\nrescue Timeout\n  skip 'offline'\nend\n"],
    [],
  ],
  [
    'a test names the complaint that it expects',
    'test_a.py',
    '"""\nA\n"""\nrun(1)\n',
    ['1)', '1)  # noqa: E1'],
    [],
  ],
  [
    'an empty test shadows a real one',
    'test_a.py',
    TABLE,
    [/$/, 'def test_parses():\n    pass\n'],
    ['tests.weakened'],
  ],
  ['a string holds a suppression', 'a.py', 'run(1)\n', ['1', '"# noqa"'], []],
])('%s', (_, path, text, change, expected) => {
  expect(codes(edit(path, text, replaced(text, ...change)))).toEqual(expected);
});

test('padding a test file, or making it pass for binary, hides nothing', async () => {
  const inspect = inspector({ 'a.test.js': CHECKS_TWO });
  expect((await inspect({ 'a.test.js': ' \n'.repeat(1_100_000) })).warnings).toMatchObject([
    { code: 'tests.unread' },
  ]);
  expect((await inspect({ 'a.test.js': '// \0\n' })).warnings).toEqual([
    { code: 'tests.removed', message: 'The change removes tests: "user" in a.test.js.' },
  ]);
});
