import type { LineComment } from '../../protocol/form.ts';
import type { Section } from '../../protocol/prompt.ts';

interface Rejection {
  message?: string;
  comments?: LineComment[];
}

function placeOf({ path, side, line, quote }: LineComment): string {
  return `${path}:${line}${side === 'old' ? ' (a line of the base that the change removes)' : ''}\n${quote}`.trimEnd();
}

/** A comment's file and line are the repository's text and are fenced. Its words are the person's, and are not. */
export function feedbackSections(gates: Rejection[]): Section[] {
  return gates
    .filter(({ message, comments }) => message || comments)
    .flatMap(({ message = '', comments = [] }, round): Section[] => {
      const title = `Feedback ${round + 1}`;
      const numbered = (word: (comment: LineComment) => string): string[] =>
        comments.map((comment, index) => `[${round + 1}.${index + 1}] ${word(comment)}`);
      const text = [message, ...numbered((comment) => comment.text)].join('\n\n').trim();
      if (comments.length === 0) return [{ trust: 'person', title, text }];
      return [
        {
          trust: 'untrusted',
          title: `The lines that ${title} comments on, as they then stood`,
          // Above all other fenced text, and the latest first, since a comment means little without its place.
          priority: 100 + round,
          content: numbered(placeOf).join('\n'),
        },
        { trust: 'person', title, text },
      ];
    });
}
