import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import type { Entry } from '../../core/protocol/transcript.ts';
import { Redactor } from '../secrets/redactor.ts';
import { Semaphore } from '../support/semaphore.ts';
import { askForReports } from './diagnostics/ask-for-reports.ts';
import { excerpt } from './diagnostics/describe.ts';
import { type Reading, read } from './diagnostics/read.ts';
import { readWritten } from './diagnostics/written-files.ts';
import { mayRunTests } from './order.ts';
import type { Check, Plan } from './plan.ts';
import { COVERAGE_FILES, type Coverage, parseCoverage } from './proof/coverage.ts';
import {
  foldersOf,
  type Run,
  runCommand,
  type Site,
  type Watcher,
  withoutOwnFolders,
} from './run-command.ts';

const AT_ONCE = Math.min(4, Math.max(2, availableParallelism()));

/** What a passing run says of errors only serves to leave the same lines out of a fixer's list. */
const KEPT_OF_A_PASS = 1000;

/** Where Maven and Gradle write JUnit XML unasked. */
const JAVA_REPORTS = [
  '**/target/{surefire,failsafe}-reports/TEST-*.xml',
  '**/build/test-results/*/TEST-*.xml',
];

export interface CheckRun extends Omit<Run, 'ending'> {
  name: string;
  /** `empty` means that its test tool ran no test. */
  ending: Run['ending'] | 'empty';
  reading: Reading;
  ranAlone: boolean;
}

/** Runs checks side by side in one worktree, and reads what they said once none of them can write any more. */
export async function runTogether(
  wave: Check[],
  plan: Plan,
  site: Site,
  job: Watcher,
): Promise<{ checks: CheckRun[]; coverage: Coverage }> {
  const startedAt = Date.now();
  const asked = wave.map((check) => ({ check, ...askForReports(check, plan, site) }));
  const runs = await runShownInTurn(
    asked.map(({ check, env }) => ({ ...check, env })),
    site,
    job,
  );

  const { worktree, home } = foldersOf(site);
  const inFolder = (globs: string[]): string[] => globs.map((glob) => posix.join(plan.folder, glob));
  function redact(text: string): string {
    const redactor = new Redactor(site.secrets);
    return redactor.add(text) + redactor.end();
  }
  const clean = (text: string): string => withoutOwnFolders(redact(text), site);
  const coverage: Coverage[] = [];
  const checks = asked.map(({ check, inHome }, index): CheckRun => {
    const run = runs[index] as Run;
    const java = /\b(mvn|gradle)w?\b/.test(check.run) ? JAVA_REPORTS : [];
    const files = [
      readWritten(worktree, inFolder(check.report ?? java), startedAt),
      readWritten(home, inHome, startedAt),
    ];
    const reports: string[] = [];
    for (const text of files.flatMap(({ texts }) => texts).map(clean)) {
      const covered = parseCoverage(text);
      if (covered) coverage.push(covered);
      else reports.push(text);
    }

    const reading = read(run.output, reports, redact);
    if (run.lost === 'failures' || files.some(({ isCut }) => isCut))
      reading.blindSpot = 'There is too much output to read it all.';
    const ending = endingOf(check, run, reading);
    if (ending === 'passed') reading.diagnostics.splice(KEPT_OF_A_PASS);
    const output = ending === 'passed' ? '' : excerpt(run.output);
    return { ...run, name: check.name, ending, output, reading, ranAlone: wave.length === 1 };
  });

  const usual = wave.some(mayRunTests)
    ? readWritten(worktree, inFolder(COVERAGE_FILES), startedAt).texts
    : [];
  return { checks, coverage: [...coverage, ...usual.map((text) => parseCoverage(clean(text)) ?? [])].flat() };
}

function endingOf(check: Check, { ending, lost }: Run, reading: Reading): CheckRun['ending'] {
  if (ending === 'passed' && reading.reportsFailure) return 'failed';
  const isQuiet =
    ending === 'passed' || (ending === 'failed' && !reading.diagnostics.some(isMoreThanEmptiness));
  return reading.ran === 0 && isQuiet && !lost && mayRunTests(check) ? 'empty' : ending;
}

function isMoreThanEmptiness({ kind, message }: Reading['diagnostics'][number]): boolean {
  return (
    kind !== 'text' || /\berror\b|Error|exception/.test(message.replace(/^(npm error|error Command).*/, ''))
  );
}

/** The transcript shows one check live, and holds back those after it, so that their lines are never mixed. */
async function runShownInTurn(checks: Check[], site: Site, job: Watcher): Promise<Run[]> {
  const places = new Semaphore(() => AT_ONCE);
  let live = 0;
  const started = checks.map((check, index) => {
    const held: Entry[] = [];
    const emit = (entry: Entry) => (index === live ? job.emit(entry) : void held.push(entry));
    const outcome = Promise.allSettled([
      places.run(() => runCommand(check, site, { signal: job.signal, emit })),
    ]);
    return { held, outcome };
  });
  for (const [index, { held, outcome }] of started.entries()) {
    live = index;
    for (const entry of held) job.emit(entry);
    await outcome;
  }
  // Only now may a failure be thrown, as the worktree is then given to another job.
  return (await Promise.all(started.map(({ outcome }) => outcome))).map(([result]) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
}
