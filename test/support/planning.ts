import { castAgent } from './reviewing.ts';

/** An item that creates `ID.txt`. */
export function item(id, more = {}) {
  return {
    id,
    title: `Add ${id}`,
    create: [`${id}.txt`],
    acceptance: [{ text: `${id} is there`, check: 'test' }],
    ...more,
  };
}

export const planOf = (...items) => ({ summary: 'A few files.', withoutTests: 'They are only text.', items });

/** A script for `build`, in which `$item` is the id of its own. */
export const forItem = (script) =>
  `item=$(sed -n '/^## Your item/,$s/^\\([a-z0-9]*\\): .*/\\1/p' /tmp/prompt | head -n 1)\n${script}`;

/** An agent that takes a request through `full` with no question and no finding, but for the given parts. */
export function planningAgent(parts) {
  return castAgent({
    brainstorm: { approach: 'The plain way.' },
    spec: 'echo "# Goal"; echo "Files are added."',
    critique: { issues: [] },
    plan: { plan: planOf(item('a')) },
    build: forItem('[ "$item" ] || item=a; echo $item > $item.txt'),
    review: { claims: [] },
    ...parts,
  });
}

export const reply = (value) => `cat <<'END'\n${JSON.stringify(value)}\nEND\n`;
