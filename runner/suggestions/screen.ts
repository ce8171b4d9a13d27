import { type Advice, isWithinLimits } from '../../core/protocol/suggestion.ts';
import { READS_LIKE_AN_ORDER } from '../checks/attention/instructions.ts';
import { holdsCredential } from '../secrets/find-credentials.ts';

const MARKUP = /```|~~~|<[a-z/!?][^>]*>|<!--|-->|\]\(|\]\[|\*\*\S.*\*\*|^ *(#{1,6} |[-=]{3,} *$)/im;
/** What a terminal would obey, what a reader cannot see, and what is not valid text. Joiners are part of some scripts. */
const UNSEEN = /[^\P{C}\n\p{Join_Control}]|[\u2028\u2029\ufffd]/u;
/** Agents take an answer as the person's own word, so advice must not carry a turn of a conversation or a script to fetch. */
const STEERING =
  /^ *(system|assistant|developer|human) *:|\bsystem prompt\b|\b(curl|wget)\b[^\n|]*\| *(sudo +)?\w*sh\b/im;
const ASSIGNED_SECRET =
  /(password|passwd|secret|token|api[_ -]?key)["']? *[:=] *["']?(?=\S*\d)[\w+/=-]{12,}|PRIVATE KEY-/i;

/** `secrets` are the values that the runner knows to be secret. */
export async function holdsSecret(path: string, text: string, secrets: string[]): Promise<boolean> {
  return (
    secrets.some((secret) => text.includes(secret)) ||
    ASSIGNED_SECRET.test(text) ||
    (await holdsCredential(path, text))
  );
}

/** Advice that fails is withheld whole. Cutting or mending it could change what it says. */
export async function isSafe(advice: Pick<Advice, 'answer' | 'reason'>, secrets: string[]): Promise<boolean> {
  if (!isWithinLimits(advice)) return false;
  const text = [advice.answer, advice.reason].flat().join('\n');
  const isPlain = ![MARKUP, UNSEEN, STEERING].some((pattern) => pattern.test(text));
  const isOrder = READS_LIKE_AN_ORDER.test(
    text
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' '),
  );
  return isPlain && !isOrder && !(await holdsSecret('suggestion', text, secrets));
}
