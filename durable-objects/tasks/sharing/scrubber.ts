import { escapeRegExp } from '../../../core/protocol/find.ts';

const raw = String.raw;

const NAME = raw`[^\s\p{Cc}/\\"'\x60<>|:,;()\[\]{}]`;
/** A folder's name goes on over a space only where a slash follows, as in `Application Support/`. */
const SEGMENT = raw`/${NAME}+(?:(?: ${NAME}+|(?: \p{Lu}${NAME}*){2,3})(?=/))?`;
/** Not inside a relative path or a URL, but also right after `\n` in JSON, a colour or a flag such as `-I`. */
const PATH_START = raw`(?:file://|(?<![\p{L}\p{N}_./~)}])|(?<=\\[nrt]|\x1b\[[\d;]{0,20}m|\s-[A-Za-z]))`;
const MACHINE_ROOTS = 'home Users root tmp var private Volumes mnt media run opt srv data scratch'.split(' ');

/** The same on every machine. Without it, a path is relative to the repository. */
const WORKTREE = raw`${PATH_START}/sluice/work(?:/|(?!${NAME}))`;
const IMPERSONAL = raw`/(?:dev|bin|usr/bin)/`;

// Every repetition that can fail is bounded, so the time grows with the text and no faster.
const ADDRESSES = [
  raw`(?<![\p{L}\p{N}])[\p{L}\p{N}][\p{L}\p{N}._%+-]{0,99}@(?!\dx\.)(?:(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,}|[\w.-]{0,99}$)`,
  raw`(?<![\d.])(?!127\.|0\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)`,
  raw`(?<![\w:])[23f][\da-f]{3}:(?:[\da-f]{0,4}:){1,6}[\da-f]{1,4}(?![\w:])`,
];
const OTHER_PATHS = [raw`(?<![\w.])~(?:${SEGMENT})+`, raw`\b[A-Z]:(?:\\{1,2}${NAME}+){2,}`];
const LINKS = [raw`(?<=/tasks/)[0-9a-z]{10}\b`, raw`sluice_[0-9a-z]{40,}`];

const STAND_INS = { worktree: '', path: '[path]', address: '[address]', link: '[hidden]' };

/** Takes local paths, people's addresses and links to other tasks out of free text. */
export class Scrubber {
  readonly #written: RegExp;
  readonly #printed: RegExp;

  /** `repo` is the task's repository, which may lie anywhere and have any name. */
  constructor(repo: string) {
    const [, root] = repo.startsWith('/') ? repo.split('/') : [];
    const roots = [...MACHINE_ROOTS, ...(root ? [root] : [])].map(escapeRegExp).join('|');
    const pattern = (absolute: string): RegExp => {
      const own = root ? [`${escapeRegExp(repo)}(?!${NAME}*\\p{L})(?:${SEGMENT})*`] : [];
      const path = [...own, PATH_START + absolute, ...OTHER_PATHS].join('|');
      const kinds = { worktree: WORKTREE, path, address: ADDRESSES.join('|'), link: LINKS.join('|') };
      return new RegExp(
        Object.entries(kinds)
          .map(([kind, source]) => `(?<${kind}>${source})`)
          .join('|'),
        'gu',
      );
    };
    this.#written = pattern(`/(?:${roots})(?:${SEGMENT})+`);
    this.#printed = pattern(`(?!${IMPERSONAL})(?:${SEGMENT}){2,}`);
  }

  /** For requests and code, where `/api/users` is likely a route. Only paths under a machine's usual folders go. */
  written(text: string): string {
    return replace(this.#written, text, '');
  }

  /** For what programs and agents print, where any absolute path goes. A piece may continue the one `before`. */
  printed(text: string, before = ''): string {
    return replace(this.#printed, text, before);
  }
}

function replace(pattern: RegExp, text: string, before: string): string {
  const whole = before + text;
  let [scrubbed, from] = ['', before.length];
  for (const { 0: found, index, groups = {} } of whole.matchAll(pattern)) {
    if (index + found.length <= from) continue;
    const [, standIn] = Object.entries(STAND_INS).find(([kind]) => groups[kind] !== undefined) ?? [];
    scrubbed += whole.slice(from, index) + (standIn || (found.endsWith('/') ? '' : '.'));
    from = index + found.length;
  }
  return scrubbed + whole.slice(from);
}
