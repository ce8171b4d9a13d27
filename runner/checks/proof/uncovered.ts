import { posix } from 'node:path';
import type { Insights } from '../../../core/protocol/evidence.ts';
import { someOf } from '../../../core/protocol/text.ts';
import { changedFiles } from '../../git/diff.ts';
import { TreeFiles } from '../../git/tree-files.ts';
import type { Trial } from '../try-change.ts';
import { changedLines, type Range } from './changed-lines.ts';
import type { Stretch } from './coverage.ts';
import { belongsWithTests } from './test-names.ts';

const MAX_FILES = 200;
const MAX_RANGES = 100;
/** A report comes from the sandbox, and may name any line. */
const LONGEST_STRETCH = 2000;

/** The changed lines that a coverage report lists and that no test ran. */
export async function findUncovered({
  repository: { mirror },
  plan,
  checkpoint,
  after: { coverage },
}: Trial): Promise<Pick<Insights, 'uncovered' | 'gaps'>> {
  if (coverage.length === 0) return { uncovered: null, gaps: [] };
  const { base, tree } = checkpoint;
  const [changed, paths] = await Promise.all([
    changedFiles(mirror, checkpoint),
    new TreeFiles(mirror.git, tree).paths(),
  ]);
  const byName = Map.groupBy(paths, (path) => posix.basename(path));
  const reports = Map.groupBy(coverage, ({ path }) =>
    inTree(path, plan.folder, byName.get(posix.basename(path)) ?? []),
  );
  const endings = new Set(coverage.map(({ path }) => posix.extname(path)));
  const files = changed.filter(
    ({ path, status, lines }) =>
      status !== 'deleted' && lines?.added && !belongsWithTests(path) && endings.has(posix.extname(path)),
  );

  const uncovered: Insights['uncovered'] = [];
  for (const file of files.filter(({ path }) => reports.has(path)).slice(0, MAX_FILES)) {
    const stretches = reports.get(file.path)?.flatMap((report) => report.stretches) ?? [];
    const ranges = missedRanges(stretches, await changedLines(mirror.git, base, tree, file));
    if (ranges.length > 0) uncovered.push({ path: file.path, ranges });
  }

  const unlisted = files.filter(({ path }) => !reports.has(path)).map(({ path }) => path);
  const isCut =
    files.length - unlisted.length > MAX_FILES || uncovered.some(({ ranges }) => ranges.length > MAX_RANGES);
  return {
    uncovered: uncovered.map(({ path, ranges }) => ({ path, ranges: ranges.slice(0, MAX_RANGES) })),
    gaps: [
      ...(unlisted.length > 0 ? [`The coverage report says nothing of ${someOf(unlisted)}.`] : []),
      ...(isCut
        ? [
            `Lines that no test ran are marked in at most ${MAX_FILES} files, and ${MAX_RANGES} places in each.`,
          ]
        : []),
    ],
  };
}

/** A tool may put a folder or a module's name before a path, or leave out a source folder. */
function inTree(reported: string, folder: string, namesakes: string[]): string | undefined {
  const path = reported.replace(/^\.\//, '');
  if (namesakes.includes(posix.join(folder, path))) return posix.join(folder, path);
  const shorter = namesakes
    .filter((one) => `/${path}`.endsWith(`/${one}`))
    .sort((a, b) => b.length - a.length);
  const longer = namesakes.filter((one) => one.endsWith(`/${path}`));
  return shorter[0] ?? (longer.length === 1 ? longer[0] : undefined);
}

function missedRanges(stretches: Stretch[], changed: Range[]): Range[] {
  const linesOf = (ran: boolean): Set<number> =>
    new Set(
      stretches
        .filter((stretch) => stretch.ran === ran)
        .flatMap(({ from, to }) =>
          Array.from({ length: Math.min(to - from + 1, LONGEST_STRETCH) }, (_, at) => from + at),
        ),
    );
  const ranges: Range[] = [];
  const ran = linesOf(true);
  for (const line of [...linesOf(false)].sort((a, b) => a - b)) {
    if (ran.has(line) || !changed.some(({ from, to }) => from <= line && line <= to)) continue;
    const last = ranges.at(-1);
    if (last?.to === line - 1) last.to = line;
    else ranges.push({ from: line, to: line });
  }
  return ranges;
}
