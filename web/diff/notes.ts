import type { Insights } from '../../core/protocol/evidence.ts';
import { squeeze, unmarked } from '../../core/protocol/quote.ts';
import type { Finding } from '../../core/protocol/review.ts';
import type { FileDiff, Line } from './parse.ts';

/** What is known about one file of a diff, beyond its lines. */
export interface FileNotes {
  reasons: string[];
  findings: Map<Line, Finding[]>;
  untested: Set<Line>;
  /** Null unless the person looked at an earlier tree. */
  since: { isChanged: boolean; lines: Set<Line> } | null;
}

export function inOrderOfRisk(files: FileDiff[], insights: Insights | undefined): FileDiff[] {
  const ranks = new Map(insights?.risks.map(({ path }, index) => [path, index]));
  const rank = ({ path }: FileDiff): number => ranks.get(path) ?? ranks.size;
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** A fix round may have moved a finding's line, so it goes by the quote, and stays unplaced if that is gone. */
export function lineOf(file: FileDiff, { quote, line, removed }: Finding): Line | undefined {
  const starts = [quote, unmarked(quote)]
    .map((each) => squeeze(each.trim().split('\n')[0] ?? ''))
    .filter(Boolean);
  const numberOf = (each: Line): number | null => (removed ? each.oldNumber : each.newNumber);
  const distance = (each: Line): number => Math.abs((numberOf(each) ?? 0) - line);
  return file.lines
    .filter((each) => numberOf(each) !== null && starts.some((start) => squeeze(each.text).includes(start)))
    .sort((a, b) => distance(a) - distance(b))[0];
}

function edits(file: FileDiff | undefined): Line[] {
  return file?.lines.filter(({ kind }) => kind === 'added' || kind === 'removed') ?? [];
}

function newSince(file: FileDiff, earlier: FileDiff | undefined): NonNullable<FileNotes['since']> {
  const key = ({ kind, text }: Line): string => kind + text;
  const known = Map.groupBy(edits(earlier), key);
  const lines = new Set(edits(file).filter((line) => !known.get(key(line))?.pop()));
  return { isChanged: file.identity !== earlier?.identity, lines };
}

export function notesOn(
  files: FileDiff[],
  insights: Insights | undefined,
  findings: Finding[],
  earlier: FileDiff[] | undefined,
): Map<FileDiff, FileNotes> {
  const byPath = <T extends { path: string }>(items: T[] | null | undefined) =>
    Map.groupBy(items ?? [], ({ path }) => path);
  const [risksOf, gapsOf, findingsOf, earlierOf] = [
    byPath(insights?.risks),
    byPath(insights?.uncovered),
    byPath(findings),
    byPath(earlier),
  ];

  function notes(file: FileDiff): FileNotes {
    const { path } = file;
    const ranges = gapsOf.get(path)?.[0]?.ranges ?? [];
    const isUntested = ({ kind, newNumber: at }: Line) =>
      kind === 'added' && ranges.some(({ from, to }) => at && from <= at && at <= to);
    const placed = Map.groupBy(findingsOf.get(path) ?? [], (finding) => lineOf(file, finding));
    placed.delete(undefined);
    const before = earlierOf.get(path)?.find(({ status }) => status === file.status);
    return {
      reasons: risksOf.get(path)?.[0]?.reasons ?? [],
      findings: placed as Map<Line, Finding[]>,
      untested: new Set(file.lines.filter(isUntested)),
      since: earlier ? newSince(file, before) : null,
    };
  }
  return new Map(files.map((file) => [file, notes(file)]));
}
