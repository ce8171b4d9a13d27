import type { Task } from '../../core/protocol/api.ts';
import type { PlanView } from '../../core/protocol/plan.ts';
import { type Line, oneLine, styled } from './terminal.ts';

const PROOF_STYLE = { proven: 'green', checked: 'green', unchecked: 'yellow', unmet: 'red' } as const;

export function describePlan({ summary, withoutTests, items }: PlanView): Line[] {
  return [
    [styled('bold', 'Plan'), styled('dim', `  ${oneLine(summary)}`)],
    ...items.flatMap(({ id, title, needs, status, acceptance }): Line[] => [
      [
        `  ${id}  ${oneLine(title)}`,
        styled(
          'dim',
          `${needs.length > 0 ? `  after ${needs.join(', ')}` : ''}${status ? `  [${status}]` : ''}`,
        ),
      ],
      ...acceptance.map(
        ({ text, proof }): Line =>
          proof
            ? [
                '    ',
                styled(PROOF_STYLE[proof.verdict], proof.verdict.padEnd(9)),
                `  ${oneLine(text)}`,
                styled('dim', `  ${oneLine(proof.words)}`),
              ]
            : styled('dim', `    - ${oneLine(text)}`),
      ),
    ]),
    ...(withoutTests ? [[styled('yellow', '  Without tests, because: '), oneLine(withoutTests)]] : []),
  ];
}

export function describeOpenQuestions({ openQuestions }: Task): Line[] {
  if (openQuestions.length === 0) return [];
  return [
    styled('bold', 'What the agents did not stop to ask'),
    ...openQuestions.map((question) => `  - ${oneLine(question)}`),
  ];
}
