import type { Context, Named } from '../../engine/step.ts';
import type { Finding, VerifiedClaim } from '../../protocol/review.ts';
import { challenged, picked, tried } from './outputs.ts';
import { scope } from './scope.ts';
import { verify } from './verify.ts';

type Judgement = Pick<Finding, 'standing' | 'note' | 'test'> & {
  /** A second agent tried to refute it, and could not. */
  survived: boolean;
};

type Assessed = VerifiedClaim & Judgement & { mustFix: boolean };

export function isPickable({ source, standing }: Assessed): boolean {
  return source === 'adversary' && (standing === 'confirmed' || standing === 'question');
}

/** Where each claim of this round stands, going by the steps that have run so far. */
export function assess({ runsSince }: Context): Assessed[] {
  const outputOf = <Output>(step: Named<Output>): Output | undefined => runsSince(scope, step).at(-1)?.output;
  const [verdicts, trials, chosen] = [
    outputOf(challenged)?.verdicts,
    outputOf(tried)?.trials,
    outputOf(picked)?.fix,
  ];

  function judge({ id, inScope, unseen, framework, passages }: VerifiedClaim): Judgement {
    const as = (standing: Finding['standing'], note: string): Judgement => ({
      standing,
      note,
      test: null,
      survived: false,
    });
    if (!inScope) return as('elsewhere', 'It lies outside the change, and was not verified.');
    if (unseen) return as('abstained', `It rests on code that the reviewer did not see: ${unseen}`);
    if (framework && passages.length === 0)
      return as('abstained', `It rests on ${framework}, and no docs support it.`);

    const challenge = verdicts?.find((each) => each.id === id);
    if (!challenge) return as('question', 'The second agent gave no verdict on it.');
    if (challenge.verdict === 'refuted') return as('refuted', challenge.why);
    if (challenge.verdict !== 'stands') return as('abstained', challenge.why);

    const { test = null, note = 'No test was written for it.' } =
      trials?.find((each) => each.id === id) ?? {};
    return { standing: test ? 'confirmed' : 'question', note, test, survived: true };
  }

  return (outputOf(verify)?.claims ?? []).map((claim) => {
    const judgement = judge(claim);
    const mustFix =
      claim.source === 'adversary' ? Boolean(chosen?.includes(claim.id)) : judgement.test !== null;
    return { ...claim, ...judgement, mustFix };
  });
}
