import { money } from '../../core/protocol/cost.ts';
import type { Statement } from '../../core/protocol/receipt.ts';
import { reveal } from '../../core/protocol/text.ts';
import { headline } from '../../core/protocol/verdicts.ts';

/** As a code span, in which a forge makes no link, mention or markup of it. */
function literal(text: string): string {
  const line = reveal(text.replace(/\s+/g, ' ').trim()).replaceAll('|', '\\|');
  const ticks = '`'.repeat(Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return line ? `${ticks} ${line} ${ticks}` : '';
}

function table(title: string, heads: string[], rows: string[][]): string[] {
  const lines = [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? [`## ${title}`, lines.join('\n')] : [];
}

function list(title: string, sentences: string[]): string[] {
  return sentences.length > 0
    ? [`## ${title}`, sentences.map((each) => `- ${literal(each)}`).join('\n')]
    : [];
}

/** A receipt's facts as Markdown. */
export function reportOf({ subject: [{ name, digest }], predicate }: Statement): string {
  const { task, base, checks, warnings, proofs, review, agents, approval } = predicate;
  const approver = approval.by === null ? '`--yes`' : literal(approval.by);
  const blocks = [
    `# ${literal(task.title)}`,
    `${literal(headline(checks))} Approved by ${approver} at ${approval.at}.`,
    [
      `- Commit ${digest.gitCommit}, on ${literal(name)}`,
      `- Tree ${digest.gitTree}`,
      `- Base ${base.commit}, from ${literal(base.name)}`,
      ...(review ? [] : ['- No agent reviewed it.']),
    ].join('\n'),
    ...list(
      'Warnings',
      warnings.map(({ message }) => message),
    ),
    ...table(
      'Checks',
      ['Check', 'Command', 'Verdict'],
      checks.map((check) => [
        literal(check.name),
        literal(check.command),
        check.verdict + (check.blocking ? '' : ', not blocking'),
      ]),
    ),
    ...table(
      'Changed tests',
      ['Test', 'Before', 'After'],
      proofs.map((proof) => [literal(`${proof.path}: ${proof.name}`), proof.before, proof.after]),
    ),
    ...table(
      'Findings',
      ['Finding', 'Where', 'Standing', 'Disposition'],
      (review?.findings ?? []).map((each) => [
        literal(each.title),
        literal(`${each.path}:${each.line}`),
        each.standing,
        each.disposition,
      ]),
    ),
    ...list('Not reviewed', review?.notReviewed ?? []),
    ...table(
      'Agents',
      ['Step', 'Agent', 'Model', 'Cost'],
      agents.map((run) => [
        literal(run.step),
        literal(run.agent),
        literal(run.model ?? 'unknown'),
        run.costUsd === null ? 'unknown' : money(run.costUsd),
      ]),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
