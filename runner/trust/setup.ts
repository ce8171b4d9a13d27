import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { someOf } from '../../core/protocol/text.ts';
import { INSTALL_HOOKS, readManifest } from '../checks/node-project.ts';
import type { Command } from '../checks/plan.ts';
import type { Git } from '../git/git.ts';
import { Slip, type Subject, subjectOf } from './consents.ts';
import { filesNamedIn, foldersEntered, type Listing, listTree, reachedFrom } from './reach.ts';

const anywhere = (patterns: string[]) =>
  picomatch(
    patterns.map((pattern) => `**/${pattern}`),
    { dot: true, nocase: true },
  );

/** These choose the packages whose code an install runs. */
const choosesPackages = anywhere([
  '{package.json,*-lock.{json,yaml},npm-shrinkwrap.json,*.lock,*.lockb,pnpm-workspace.yaml,*.patch,*.tgz}',
  '{.npmrc,.yarnrc,.yarnrc.yml,.yarn/**,bunfig.toml,node_modules/**}',
  '{pyproject.toml,setup.cfg,requirements*.txt,requirements/**,Pipfile,uv.toml,*.whl}',
  '{Cargo.toml,.cargo/**,go.mod,go.sum,go.work,pom.xml,.mvn/**,gradle/**,gradle.properties,composer.json}',
]);

/** An install runs these as programs. */
const runsAtInstall = anywhere([
  '{.pnpmfile.*,binding.gyp,pyproject.toml,setup.py,build.rs,Gemfile,*.gemspec,*.gradle,*.gradle.kts}',
]);

/** The files of the change that alter what `setup` runs, unless the owner has agreed to exactly these. */
export async function unagreedSetup(
  git: Git,
  task: string,
  command: Command,
  { startTree, tree }: Checkpoint,
): Promise<Subject | undefined> {
  if (tree === startTree) return undefined;
  const [before, after] = await Promise.all([listTree(git, startTree), listTree(git, tree)]);
  const inputs = [
    ...(await setupFiles(git, startTree, before, command)),
    ...(await setupFiles(git, tree, after, command)),
  ];
  const changed = subjectOf(
    after,
    inputs.filter((path) => before.get(path) !== after.get(path)),
  );
  const isAgreed = new Slip('setup', task).read()?.fingerprint === changed.fingerprint;
  return changed.paths.length === 0 || isAgreed ? undefined : changed;
}

export function askForConsent(task: string, subject: Subject, output: string): never {
  new Slip('setup-asked', task).write(subject);
  return fail('setup.needs_consent', someOf(subject.paths), output);
}

async function setupFiles(
  git: Git,
  tree: string,
  listing: Listing,
  { run: command, folder }: Command,
): Promise<string[]> {
  const folders = foldersEntered(command, [folder || '.'], listing);
  const paths = [...listing.keys()];
  const programs = [
    ...paths.filter((path) => runsAtInstall(path) || (/\bmake\b/.test(command) && /makefile$/i.test(path))),
    ...filesNamedIn(command, folders, listing),
  ];
  for (const path of paths.filter((candidate) => posix.basename(candidate) === 'package.json')) {
    const manifest = await readManifest(git, tree, path);
    const scripts = typeof manifest === 'object' ? scriptsRunBy(command, manifest.scripts) : '';
    const own = foldersEntered(scripts, [posix.dirname(path)], listing);
    const named = filesNamedIn(scripts, own, listing);
    programs.push(...named);
    if (named.length > 0) for (const one of own) folders.add(one);
  }
  return [
    ...paths.filter((path) => choosesPackages(path)),
    ...(await reachedFrom(git, listing, programs, folders)),
  ];
}

/** The text of the install scripts, and of every script that they or `command` name. */
function scriptsRunBy(command: string, scripts: Record<string, unknown>): string {
  const wordsOf = (text: unknown): string[] => String(text).match(/[\w:.-]+/g) ?? [];
  const names = new Set([...INSTALL_HOOKS, ...wordsOf(command)]);
  const texts: unknown[] = [];
  for (const name of names) {
    for (const text of [`pre${name}`, name, `post${name}`].flatMap((key) => scripts[key] ?? [])) {
      texts.push(text);
      for (const word of wordsOf(text)) names.add(word);
    }
  }
  return texts.join('\n');
}
