import { posix } from 'node:path';
import type { Insights } from '../../../core/protocol/evidence.ts';
import type { Edit } from '../edits/edits.ts';
import { isGenerated, isProse, isTestCode, isTestData, languageOf } from '../edits/file-kinds.ts';
import { DOUBTS, type Doubt } from '../warnings/doubt.ts';

const MAX_LISTED = 300;
const MANY_LINES = 100;

type Reason = [words: string, weight: number];

/** These see a path as lower-case words with spaces around them. */
const SENSITIVE: [RegExp, ...Reason][] = [
  [
    / (o?auth[nz]?|authenticat\w+|authoriz\w+|login|sign ?in|sessions?|permissions?|acl|rbac|jwt|csrf) /,
    'sign-in or access',
    30,
  ],
  [
    / (crypto\w*|encrypt\w*|secrets?|passwords?|credentials?|tls|security|sandbox|sanitiz\w+) /,
    'security',
    30,
  ],
  [/ (payments?|billing|invoices?|refunds?|stripe) /, 'money', 30],
  [/ (migrations?|migrate|sql|prisma) /, 'stored data', 25],
  [/ (dockerfile|compose|terraform|tf|helm|k8s|deploy\w*|wrangler) /, 'deployment', 20],
];
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json)$/;

/** Every changed file, the one that most needs a person's eyes first. */
export function rankRisks(
  edits: Edit[],
  doubts: Doubt[],
  instructed: Set<string>,
): Pick<Insights, 'risks' | 'gaps'> {
  const doubted = Map.groupBy(doubts, ({ path }) => path);
  const isTested = testedBy(edits.filter(({ path, status }) => isTestCode(path) && status !== 'deleted'));
  const ranked = edits
    .map((edit) => {
      const codes = new Set(
        [edit.path, edit.from].flatMap((path) => doubted.get(path) ?? []).map(({ code }) => code),
      );
      const reasons: Reason[] = [
        ...[...codes].map((code): Reason => [DOUBTS[code][1], 1000]),
        ...(instructed.has(edit.path) ? [['addresses an agent', 300] as Reason] : []),
        ...ownReasons(edit, isTested),
      ];
      const score = reasons.reduce((sum, [, weight]) => sum + weight, Math.log2(1 + sizeOf(edit)));
      return { path: edit.path, reasons: reasons.map(([words]) => words), score };
    })
    .sort((a, b) => b.score - a.score);
  return {
    risks: ranked.slice(0, MAX_LISTED).map(({ path, reasons }) => ({ path, reasons })),
    gaps:
      ranked.length > MAX_LISTED
        ? [`Only the ${MAX_LISTED} riskiest of ${ranked.length} files are ranked.`]
        : [],
  };
}

function sizeOf({ lines }: Edit): number {
  return lines ? lines.added + lines.removed : 0;
}

function ownReasons(edit: Edit, isTested: (edit: Edit) => boolean): Reason[] {
  const { path, status, lines } = edit;
  const isRewritten = status !== 'added' && lines?.removed !== 0;
  if (isGenerated(path)) return [['generated', -200]];
  if (isProse(path)) return [['documentation', -100]];
  if (status === 'renamed' && lines && sizeOf(edit) === 0) return [['only moved', -50]];
  if (isTestData(path)) return [isRewritten ? ['edits what tests expect', 5] : ['test data', -30]];
  if (isTestCode(path)) return [isRewritten ? ['edits existing tests', 5] : ['adds tests', -20]];

  const words = ` ${path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')} `;
  const reasons: (Reason | false)[] = [
    ...SENSITIVE.map(([pattern, ...reason]) => pattern.test(words) && reason),
    MANIFEST.test(path) && ['dependencies or build', 15],
    status === 'deleted' && ['deleted', 10],
    !lines && ['binary', 5],
    sizeOf(edit) >= MANY_LINES && [`${sizeOf(edit)} lines changed`, 10],
    status !== 'deleted' &&
      languageOf(path) !== undefined &&
      !isTested(edit) && ['no test changed with it', 10],
  ];
  return reasons.filter((reason) => reason !== false);
}

/** A file counts as tested if a changed test names it, shares its Go package, or is added within it. */
function testedBy(tests: Edit[]): (edit: Edit) => boolean {
  const squash = (name: string): string => name.toLowerCase().replace(/[-_]|\.\w+$/g, '');
  const names = new Set(
    tests.flatMap(({ path, after }) => [
      squash(posix.parse(path).name.replace(/^test[_-]?|[._-]?(tests?|spec)$/gi, '')),
      ...(after.match(/^.*\b(import|require|from|use)\b.*/gm) ?? []).flatMap((line) =>
        line.split(/[^\w-]+/).map(squash),
      ),
    ]),
  );
  const packages = new Set(
    tests.filter(({ path }) => path.endsWith('.go')).map(({ path }) => posix.dirname(path)),
  );
  const inlineTests = (text: string): number => text.split('#[test]').length;
  return ({ path, before, after }) => {
    const { dir, name } = posix.parse(path);
    const known = /^(index|mod|__init__)$/.test(name) && dir ? posix.basename(dir) : name;
    return (
      names.has(squash(known)) ||
      (path.endsWith('.go') && packages.has(dir || '.')) ||
      inlineTests(after) > inlineTests(before)
    );
  };
}
