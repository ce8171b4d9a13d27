import { unmatched } from '../diagnostics/multiset.ts';
import type { Edit } from '../edits/edits.ts';
import { isGenerated, isTestCode, isTestData, type Language, languageOf } from '../edits/file-kinds.ts';
import { lex, withoutLayout } from '../edits/lex.ts';
import type { Doubt } from './doubt.ts';

/** Each match is a kind of its own, so that trading a line's suppression for a whole file's shows. */
const MARKS: Record<Language, RegExp> = {
  js: /(?<=(?:\/\/|\/\*|<!--)[ *]{0,9})(?:(?:eslint|oxlint|tslint)[-:]disable(?:-next)?(?:-line)?|eslint(?= [\w@/-]{1,80}: ?(?:0|"?off))|biome-ignore(?:-all|-start)?|deno-lint-ignore(?:-file)?|@ts-(?:ignore|nocheck|expect-error)|\$FlowFixMe|(?:istanbul|c8|v8) ignore(?! (?:stop|end))(?: file)?|node:coverage (?:ignore|disable))/g,
  python:
    /(?<=#[ ]{0,9})(?:(?:(?:ruff|flake8): ?)?noqa|(?:type|pyright|ty): ?ignore|mypy: ?(?:ignore-errors|disable-error-code)|pylint: ?(?:disable|skip-file)|pragma: ?no ?(?:cover|branch)|nosec)|@(?:typing\.)?no_type_check/gi,
  go: /(?<=\/\/ ?)(?:nolint|lint:(?:file-)?ignore|#nosec|revive:disable|coverage-ignore)/g,
  rust: /#!?\[(?:allow|expect)(?=\()|coverage\(off\)|tarpaulin_include/g,
  java: /@Suppress(?:FB)?(?:Warnings)?\b|NOPMD|NOSONAR|CHECKSTYLE[:.]OFF|spotless:off|ktlint-disable/g,
  ruby: /(?:rubocop|standard): ?(?:disable|todo)|:nocov:|steep:ignore|typed: (?:ignore|false)/g,
  php: /@phpstan-ignore|@psalm-suppress|phpcs:(?:ignoreFile|ignore|disable)|@codeCoverageIgnore(?!End)|@codingStandardsIgnore(?!End)/g,
};

/** Tests misuse things on purpose, so there one line may name the one complaint that it expects. */
const NARROW =
  /@ts-expect-error|ignore\[|# ?noqa: ?\w|-line [\w@]|nolint:|biome-ignore lint\/|@SuppressWarnings\((?!"all")/;

interface Suppression {
  path: string;
  mark: string;
  line: string;
}

/** Those that a file has more of than it had, unless the same line left another file. */
export function addedSuppressions(edits: Edit[]): Doubt[] {
  const sides = edits.map(({ path, before, after }) => {
    const [old, now] = [suppressionsIn(path, before), suppressionsIn(path, after)];
    const [lost, gained] = [unmatched(now, old, lineOf), unmatched(old, now, lineOf)];
    return { lost: unmatched(gained, lost, kindOf), gained: unmatched(lost, gained, kindOf) };
  });
  return unmatched(
    sides.flatMap(({ lost }) => lost),
    sides.flatMap(({ gained }) => gained),
    lineOf,
  ).map(({ path, mark }) => ({ code: 'suppressions.added', path, label: `${mark} in ${path}` }));
}

function lineOf({ line }: Suppression): string {
  return line;
}

function kindOf({ mark }: Suppression): string {
  return mark.replace('-next-line', '-line').replace('@ts-expect-error', '@ts-ignore');
}

function suppressionsIn(path: string, text: string): Suppression[] {
  const language = languageOf(path);
  if (!language || isGenerated(path) || isTestData(path) || text.search(MARKS[language]) < 0) return [];
  const isTest = isTestCode(path);
  let at = 0;
  return lex(text, language)
    .withComments.split('\n')
    .flatMap((whole) => {
      const written = text.slice(at, at + whole.length);
      at += whole.length + 1;
      const marks = isTest && NARROW.test(written) ? [] : (whole.match(MARKS[language]) ?? []);
      const line = marks.length > 0 ? withoutLayout(whole) : '';
      return marks.map((mark) => ({ path, mark, line }));
    });
}
