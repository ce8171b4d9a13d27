import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { keepStart } from '../../../core/protocol/text.ts';
import { contains, real } from '../../sandbox/paths.ts';

const INSTRUCTIONS = 'AGENTS.md';
const SKILL_FOLDERS = ['.agents', '.claude', '.github', '.codex', '.gemini', '.qwen', '.opencode'].map(
  (folder) => `${folder}/skills`,
);
const MAX_FILE_BYTES = 1_000_000;
const MAX_TEXT_CHARS = 40_000;

/** The real place of a path in the worktree. None if it is missing, or a link leads it outside. */
function within(worktree: string, path: string): string | undefined {
  const place = real(join(worktree, path));
  return contains(real(worktree), place) ? place : undefined;
}

export function readInWorktree(worktree: string, path: string): string | undefined {
  try {
    const place = within(worktree, path);
    if (!place) return undefined;
    const stats = statSync(place);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    return keepStart(readFileSync(place, 'utf8'), MAX_TEXT_CHARS);
  } catch {
    return undefined;
  }
}

/** The text of `AGENTS.md`, unless a file that the CLI `finds` is the same or imports it. */
export function otherInstructions(worktree: string, finds: string[]): string | undefined {
  const text = readInWorktree(worktree, INSTRUCTIONS);
  const found = finds.map((path) => readInWorktree(worktree, path));
  return found.some((each) => each === text || each?.includes(`@${INSTRUCTIONS}`)) ? undefined : text;
}

/** The folders of the repository's skills by name, apart from those that a CLI `finds` by itself. */
export function otherSkills(worktree: string, finds: string[]): Map<string, string> {
  const skills = SKILL_FOLDERS.flatMap((folder) =>
    namesAt(within(worktree, folder))
      .filter((name) => readInWorktree(worktree, join(folder, name, 'SKILL.md')))
      .map((name) => ({ name, folder })),
  );
  const found = new Set(skills.filter(({ folder }) => finds.includes(folder)).map(({ name }) => name));
  const others = skills.filter(({ name }) => !found.has(name)).toReversed();
  return new Map(others.map(({ name, folder }) => [name, join(folder, name)]));
}

function namesAt(folder: string | undefined): string[] {
  try {
    return folder ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}
