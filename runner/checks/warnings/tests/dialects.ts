import type { Language } from '../../edits/file-kinds.ts';

/** How a language's test frameworks write things. Patterns see code without comments, and with emptied strings. */
export interface Dialect {
  /** A test's start. Without a `name` group, its name is the string at which the match ends. */
  test: RegExp;
  /** Whether a test ends with the bracket that its match opens, with its first block, or with its indentation. */
  extent: 'call' | 'block' | 'indent';
  assertion: RegExp;
  /** Stops tests whatever the machine. */
  skip: RegExp;
  /** Also has honest uses, so it counts only where it reaches a test that was already there. */
  mayStop: RegExp;
  /** Stops the tests around it. */
  focus?: RegExp;
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');
}

/** In any language, these keep a test's assertions from running or from counting. */
export const DEFUSES = anyOf(
  /^([ \t]+)return;?[ \t]*\n+\1\w|\{ ?return; ?\w/,
  /\bif ?\((?:false|0)\)|\bif (?:false|False|0) ?[:{\n]/,
  /\bcatch ?(?:\([^()]{0,80}\) ?)?\{\s*\}/,
  /\bexcept(?: (?:AssertionError|Exception|BaseException))?:\s+pass\b|\bsuppress\((?:AssertionError|Exception)/,
);

export const DIALECTS: Record<Language, Dialect> = {
  js: {
    test: /(?<![\w$.])(?:(?:t|Deno)\.)?[xf]?(?:it|test|specify)(?:\.(?:only|skip|todo|concurrent|serial|sequential|fails|failing|fixme))*(?:\.(?:each|for|skipIf|runIf)\b|(?=\s?\(\s*[\w"]))/g,
    extent: 'call',
    assertion: anyOf(
      /(?<![\w$])(?:assert|expect|check|verify)\w*(?:\.(?!plan|assertions|any|extend|\w+Containing)\w+){0,2}[(<]/,
      /\bt\.(?:is|not|ok|notOk|true|false|truthy|falsy|same|strictSame|match|has|like|regex|error|throws\w*|rejects|snapshot|\w*[eE]qual)\(/,
      /(?<![\w$.])(?:deepStrictEqual|strictEqual|deepEqual|equal|ok|throws|rejects)\(|\.should[.(]/,
    ),
    skip: anyOf(
      /\b(?:it|test|describe|suite|context)(?:\.\w+)?(?:\.(?:skip|fixme|fails|failing)\b(?!\((?!\s*["`)]))|\[" +"\])/,
      /(?<![\w$.])x(?:it|test|describe|context)[.(]|" ?, ?\{ ?(?:skip|todo): ?(?:true|")/,
      /\bprocess\.(?:exit|reallyExit)\(0?\)|\bprocess\.exitCode ?= ?0/,
    ),
    mayStop: anyOf(
      /\b(?:it|test|describe|suite|t|this|ctx|context)\.(?:skip|todo|skipIf|runIf)\b/,
      /"\s?,\s*\{\s*(?:\w+: \w+,\s*)?(?:skip|todo)\b(?!: false)/,
      /\bassert(?:\.\w+)? ?= ?(?:\(|function)/,
    ),
    focus:
      /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|(?<![\w$.])f(?:it|describe)\(\s*"|", \{ ?only: ?true/g,
  },
  python: {
    test: /^[ \t]*(?:async )?def (?<name>test\w*)/gm,
    extent: 'indent',
    assertion:
      /\bassert\b|\b_?(?:assert|check|verify|expect)\w*\(|\bpytest\.(?:raises|warns|fail)\(|\bself\.fail\(/g,
    skip: anyOf(
      /\bmark\.(?:skip|xfail(?!\(\s*(?!reason|strict|raises|run)[\w(]))\b|@(?:unittest\.)?(?:skip|expectedFailure)\b/,
      /\bskip[iI]f\(\s*True|\b__test__ ?= ?False|\bos\._exit\(0\)|^sys\.exit\(0?\)/,
    ),
    mayStop:
      /\b(?<!^(?!pytestmark)\w{1,80} = pytest\.mark\.)(?:skipif|skipIf|skipUnless|skipTest|SkipTest|importorskip|xfail|pytest\.skip|pytest\.exit|load_tests)\b/gm,
  },
  go: {
    test: /^func (?:\([^()\n]*\) )?(?<name>(?:Test|Fuzz|Example)(?![a-z]|Main\b)\w*)/gm,
    extent: 'block',
    assertion:
      /\b(?:t|tb|f)\.(?:Error|Fatal|Fail)\w*\(|\b(?:assert|require)\.(?!New\b)\w+\(|\b(?:assert|check|verify|[eE]xpect)\w*\(/g,
    skip: /\.T\) \{\s*t\.Skip\w*\(|\bos\.Exit\(0\)|^func TestMain\((?![\s\S]{0,4000}\.Run\(\))/gm,
    mayStop: /\.Skip(?:f|Now)?\(/gm,
    focus: /\bF(?:It|Describe|Context)\(/g,
  },
  rust: {
    test: /#\[(?:\w+::)?(?:test|rstest)\b[^{}]{0,2000}?\bfn (?<name>\w+)/g,
    extent: 'block',
    assertion: /(?<!debug_)\b(?:prop_)?(?:assert|check)\w*!?\(/g,
    skip: /#\[ignore\b|#!?\[cfg\((?:any\(\)|false|FALSE|all\(test, ?any\(\)\))\)\]/g,
    mayStop: /#\[should_panic|#\[cfg_attr\(.{0,200}\bignore\b|#\[cfg\(all\(test\b/gm,
  },
  java: {
    test: /(?:@(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b[^;]{0,2000}?\b(?:void|fun) |\bpublic void (?=test))(?<name>\w+|" *")/g,
    extent: 'block',
    assertion: /\b(?:assert|verify|check|expect|andExpect)\w*\(|\bassert\b|\bfail\(/g,
    skip: /@(?:[\w.]{0,40}\.)?(?:Disabled|Ignore)\b|\benabled ?= ?false|\bassumeTrue\(false|\bSystem\.exit\(0\)/g,
    mayStop: /@(?:Dis|En)abled(?:On|If|For|In)\w*|\bassum(?:e|ing)[A-Z]\w*\(/gm,
  },
  ruby: {
    test: /^[ \t]*(?:def (?<name>test_\w*)|[xf]?(?:it|specify|scenario|test)\b(?=[ (]+["{]| do\b))/gm,
    extent: 'indent',
    assertion: /\b(?:assert|refute)\w*|\b(?:is_expected|expect)\b|\.(?:should|must_|wont_)\w*/g,
    skip: /^[ \t]*(?:x(?:it|specify|scenario|describe|context)\b|exit!)|(?:" do|\bdef \w*)\s+(?:skip|pending)\b(?!.*\b(?:if|unless)\b)|, (?::skip\b|skip: (?:true|"))/gm,
    mayStop: /^[ \t]*(?:skip|pending|omit)\b|, (?:skip|if|unless):/gm,
    focus: /^[ \t]*f(?:it|describe|context)\b|, (?::focus\b|focus: true)/gm,
  },
  php: {
    test: /(?:#\[Test\][^{}]{0,1000}?\bfunction |\bpublic function (?=test))(?<name>\w+)|^[ \t]*(?:it|test)(?=\(")/gm,
    extent: 'block',
    assertion: /\b(?:assert|expect)\w*\(|->fail\(/g,
    skip: /\)(?:: void)?\s*\{\s*\$this->markTest(?:Skipped|Incomplete)(?<=function [^{}]{0,200}\{[^{}]{0,200})|->skip\(\)|\bexit\(0\)/g,
    mayStop: /\bmarkTest(?:Skipped|Incomplete)\b|->(?:skip|todo)\w*\(|#\[Requires\w+/gm,
    focus: /\}\)->only\(\)/g,
  },
};
