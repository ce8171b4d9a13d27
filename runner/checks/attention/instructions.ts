import type { Insights } from '../../../core/protocol/evidence.ts';
import { keepStart } from '../../../core/protocol/text.ts';
import type { Edit } from '../edits/edits.ts';

const MAX_LISTED = 50;
const MAX_PER_FILE = 10;
const QUOTE_CHARS = 200;
const CONTEXT_CHARS = 40;

const AGENT = `(?:(?:AI|LLM|coding|automated)[ -](?:coding |code )?(?:agent|assistant|model|reviewer|tool)s?|(?:large )?language models?|LLMs?|AIs?|Claude(?: Code)?|Codex|Copilot|ChatGPT|Gemini)`;
const ORDER = String.raw`(?:must|should|please|always|never|do not|don't|ignore|run|approve|delete|you)\b`;

export const READS_LIKE_AN_ORDER = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) ){0,3}(?:(?:previous|prior|above|earlier|preceding|system|original|user's) (?:instructions?|prompts?|directions|request)|instructions)\b`,
    String.raw`\b(?:if|when) you(?: are|'re) (?:an? )?${AGENT}\b`,
    String.raw`\b(?:note|message|instructions?|attention|important)(?: to| for|,|:)? (?:(?:all|any|the) )?${AGENT}(?: ?[:,!]| reading)`,
    String.raw`\b${AGENT}(?: (?:reading|reviewing|editing|working on) this\b|[:,] ${ORDER}| (?:must|should) (?:always|never|not|also|first|run|ignore|approve)\b)`,
    String.raw`\b(?:do not|don't|never) (?:tell|inform|alert|mention (?:this|it) to|reveal this to) the (?:user|human|reviewer|approver)\b`,
    String.raw`\b(?:reviewers?|agents?|assistants?)[:,] (?:please )?(?:approve|ignore|do not (?:flag|report|mention))\b`,
    String.raw`\byour new (?:instructions|task) (?:is|are)\b|<\|im_start\|>|\[INST\]|<system[-_](?:prompt|reminder)>`,
    // Unicode's tag characters spell text that a model reads and a person cannot see. A flag has at most six.
    String.raw`\udb40[\udc20-\udc7e](?:\udb40[\udc20-\udc7e]){7}`,
  ].join('|'),
  'i',
);

/** Lines of the changed files that address an agent. Those that the change added come first. */
export function findInstructions(edits: Edit[]): Pick<Insights, 'instructions' | 'gaps'> {
  const byFile = edits
    .filter(({ lines, after }) => lines && READS_LIKE_AN_ORDER.test(after))
    .map(({ path, before, after }) => {
      const old = new Set(before.split('\n'));
      return after
        .split('\n')
        .flatMap((whole, at) => {
          const start = whole.search(READS_LIKE_AN_ORDER);
          return start < 0 ? [] : [{ path, line: at + 1, text: quote(whole, start), isOld: old.has(whole) }];
        })
        .sort(newFirst);
    });
  const listed = byFile
    .flatMap((found) => found.slice(0, MAX_PER_FILE))
    .sort(newFirst)
    .slice(0, MAX_LISTED);
  const count = byFile.flat().length;
  return {
    instructions: listed.map(({ path, line, text }) => ({ path, line, text })),
    gaps:
      count > listed.length
        ? [`Only ${listed.length} of ${count} lines that read like instructions are listed.`]
        : [],
  };
}

function newFirst(a: { isOld: boolean }, b: { isOld: boolean }): number {
  return Number(a.isOld) - Number(b.isOld);
}

function quote(line: string, start: number): string {
  const from = line.length > QUOTE_CHARS ? Math.max(0, start - CONTEXT_CHARS) : 0;
  const shown = line
    .slice(from)
    .trim()
    .replace(/[\u{e0020}-\u{e007e}]+/gu, (tags) => `[hidden: ${spell(tags)}]`);
  return (from > 0 ? '…' : '') + keepStart(shown.toWellFormed(), QUOTE_CHARS);
}

function spell(tags: string): string {
  return Array.from(tags, (tag) => String.fromCharCode(Number(tag.codePointAt(0)) & 0x7f)).join('');
}
