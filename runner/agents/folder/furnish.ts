import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { keepStart } from '../../../core/protocol/text.ts';
import { makePrivateFolder, writeWhole } from '../../support/files.ts';
import { discard } from '../../support/trash.ts';
import type { AgentRequest } from '../agent.ts';
import type { Cli, CliRun } from '../cli.ts';
import type { Personal } from './personal.ts';
import { copyTo } from './plain-files.ts';
import { otherInstructions, otherSkills, readInWorktree } from './repository.ts';

const MAX_BRIEFED_SKILLS = 100;

interface Contents {
  request: AgentRequest;
  personal: Personal;
  files: Record<string, string>;
}

/**
 * Makes a CLI's folder anew, so that nothing is written through a link that an agent left there.
 * Gives what the prompt must say, for a CLI that would not read the folder.
 */
export async function furnish(
  cli: Cli,
  run: CliRun,
  { request, personal, files }: Contents,
): Promise<string> {
  const { home, worktree } = request.confinement;
  const { layout } = cli;
  const folder = remake(home, layout.folder);

  if (run.resume) await request.conversation?.restoreTo(folder);
  for (const { source, path } of personal.files) await copyTo(source, join(folder, path));
  for (const [path, content] of Object.entries(files)) writeWhole(join(folder, path), content);
  if (!worktree || run.access === 'none') return '';

  const finds = cli.finds(run);
  const own = layout.instructions && join(folder, layout.instructions);
  const unread = otherInstructions(worktree.path, finds);
  const instructions = [
    own && existsSync(own) && readFileSync(own, 'utf8'),
    titled(
      "The repository's AGENTS.md",
      unread && cli.hasImports ? `@${join(run.worktree, 'AGENTS.md').replaceAll(' ', '\\ ')}` : unread,
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
  const skills = otherSkills(worktree.path, finds);

  if (own && layout.skills && !cli.needsBriefing?.(run)) {
    if (instructions) writeWhole(own, instructions);
    for (const [name, path] of skills) {
      const link = join(makePrivateFolder(join(folder, layout.skills)), name);
      rmSync(link, { recursive: true, force: true });
      symlinkSync(join(run.worktree, path), link);
    }
    return '';
  }

  // A resumed run gets it again, since some agents start afresh without saying so.
  const listed = [
    ...[...skills.values()].map((path) =>
      skillLine(path, readInWorktree(worktree.path, join(path, 'SKILL.md'))),
    ),
    ...personal.files
      .filter(({ path }) => basename(path) === 'SKILL.md')
      .map(({ path, source }) => skillLine(join(run.folder, dirname(path)), readFileSync(source, 'utf8'))),
  ];
  const skillList = titled(
    'Skills. Read one when it fits the work',
    listed.slice(0, MAX_BRIEFED_SKILLS).join('\n'),
  );
  return [instructions, skillList].map((part) => (part ? `${part}\n\n` : '')).join('');
}

function remake(home: string, path: string): string {
  const folder = join(home, path);
  let place = home;
  for (const name of path.split('/')) {
    chmodSync(place, 0o700);
    place = join(place, name);
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (stats && (place === folder || !stats.isDirectory())) discard(place);
    makePrivateFolder(place);
  }
  return folder;
}

function titled(title: string, text: string | undefined): string {
  return text ? `# ${title}\n\n${text}` : '';
}

function skillLine(folder: string, text = ''): string {
  const description = /^description:[\s>|-]*(.*)/m.exec(text)?.[1] ?? '';
  return `- ${folder}/SKILL.md: ${keepStart(description, 300)}`;
}
