import type { Task } from '../../core/protocol/api.ts';
import type { Insights, TestProof } from '../../core/protocol/evidence.ts';
import type { Finding, Review } from '../../core/protocol/review.ts';
import { plural, someOf } from '../../core/protocol/text.ts';
import { indent, type Line, oneLine, styled } from './terminal.ts';

const LISTED = 20;

function listed<T>(items: T[], describe: (item: T) => Line): Line[] {
  const rest = items.length > LISTED ? [styled('dim', `  and ${items.length - LISTED} more`)] : [];
  return [...items.slice(0, LISTED).map(describe), ...rest];
}

function describeProof({ path, name, before, after }: TestProof): Line {
  const proves = before === 'failed' && after === 'passed';
  return [
    styled(proves ? 'green' : 'yellow', `  ${before} → ${after}`),
    `  ${oneLine(name)}`,
    styled('dim', `  ${oneLine(path)}`),
  ];
}

export function describeInsights({ proofs, uncovered, instructions, gaps }: Insights): Line[] {
  const section = (title: string, lines: Line[]): Line[] =>
    lines.length > 0 ? [styled('bold', title), ...lines] : [];
  return [
    ...section('Changed tests, on the old code and the new', listed(proofs, describeProof)),
    ...section(
      'Changed lines that no test ran',
      listed(
        uncovered ?? [],
        ({ path, ranges }) =>
          `  ${oneLine(path)}: ${someOf(ranges.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`)))}`,
      ),
    ),
    ...section(
      'Text that reads like an instruction to an agent',
      listed(instructions, ({ path, line, text }) => `  ${oneLine(`${path}:${line}: ${text}`)}`),
    ),
    ...gaps.map((gap) => styled('dim', oneLine(gap))),
  ];
}

function describeFinding({
  id,
  path,
  line,
  title,
  why,
  note,
  standing,
  disposition,
  flaggedBefore,
}: Finding): Line[] {
  const isOpen = disposition === 'open';
  const style =
    disposition === 'fixed' ? 'green' : !isOpen ? 'dim' : standing === 'confirmed' ? 'red' : 'yellow';
  const before = flaggedBefore > 0 ? `, flagged ${plural(flaggedBefore, 'time')} before` : '';
  const row = [
    `  ${id}  `,
    styled(style, isOpen ? standing : disposition),
    `  ${oneLine(title)}`,
    styled('dim', `  ${oneLine(path)}:${line}${before}`),
  ];
  return isOpen ? [row, styled('dim', indent(`${why}\n${note}`, '      '))] : [row];
}

export function describeReview({ id }: Task, { findings, notReviewed, dropped, incomplete }: Review): Line[] {
  const hint = `  sluice finding ${id} FINDING dismiss|accept|follow-up`;
  return [
    styled(
      'bold',
      `${incomplete ? 'An incomplete review' : 'The review'} has ${plural(findings.length, 'finding')}`,
    ),
    ...findings.flatMap(describeFinding),
    ...(findings.some(({ disposition }) => disposition === 'open') ? [hint] : []),
    ...(dropped > 0
      ? [styled('dim', `  Dropped ${plural(dropped, 'claim')} that quoted code which is not there.`)]
      : []),
    ...notReviewed.map((sentence) => styled('dim', `  ${oneLine(sentence)}`)),
  ];
}
