import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import { parseYamlFile } from '../config/yaml-file.ts';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';
import { which } from '../sandbox/which.ts';
import { CONFIG_PATH, DEFAULT_TIMEOUT_MINUTES, type Needs, RepoConfig, ReviewPolicy } from './config.ts';
import { type Manifest, readManifest } from './node-project.ts';
import { inDetectedOrder } from './order.ts';
import { projectFolder, subtree } from './project-folder.ts';
import { checksOf, detectProjects } from './projects/detect.ts';
import type { Project, Script } from './projects/project.ts';

export interface Command {
  name: string;
  run: string;
  blocking: boolean;
  timeoutMinutes: number;
  env?: Record<string, string>;
  /** Where in the worktree it runs. */
  folder?: string;
}

export interface Check extends Command {
  /** The checks above it that must end first. Without it, all of them. */
  after?: string[];
  /** Globs of the files to which it writes results or coverage. */
  report?: string[];
}

export interface Setup extends Command {
  /** The base's projects. Where `run` was detected, each has its own part of it. */
  parts: { project: string; run?: string }[];
  detected: boolean;
}

/** What judges a change. It comes from the base commit alone, so a change cannot choose its own judge. */
export interface Plan {
  /** The folder of a monorepo whose plan this is. Empty for the top. */
  folder: string;
  setup: { run: string; detected: boolean } | undefined;
  projects: Project[];
  checks: Check[];
  /** Whether the checks come from `projects`. */
  detected: boolean;
  protected: string[];
  needs: Needs;
  review: ReviewPolicy;
  requireOtherApprover: boolean;
  hasSubmodules: boolean;
  /** The base's package.json, whose scripts the commands may lead to. */
  manifest: Manifest | undefined;
}

const plans = new LRUCache<string, Plan>({ max: 200 });

export async function readPlan(git: Git, base: string, named = ''): Promise<Plan> {
  const key = `${base}:${named}`;
  const plan = plans.get(key) ?? (await (named ? planWithin(git, base, named) : makePlan(git, base)));
  plans.set(key, plan);
  return plan;
}

/** What the whole repository protects stays protected. */
async function planWithin(git: Git, base: string, named: string): Promise<Plan> {
  const [top, folder] = await Promise.all([readPlan(git, base), projectFolder(git, base, named)]);
  if (!folder) return top;
  const own = await makePlan(git, String(await subtree(git, base, folder)));
  return {
    ...own,
    folder,
    checks: own.checks.map((check) => ({ ...check, folder })),
    protected: [...top.protected, ...own.protected.map((glob) => posix.join(folder, glob))],
    requireOtherApprover: top.requireOtherApprover || own.requireOtherApprover,
    hasSubmodules: top.hasSubmodules,
  };
}

async function makePlan(git: Git, base: string): Promise<Plan> {
  const files = new TreeFiles(git, base);
  const [configFile, found, topFiles, projects] = await Promise.all([
    git.file(base, CONFIG_PATH),
    readManifest(git, base),
    files.top(),
    detectProjects(files),
  ]);
  const config = parseYamlFile(CONFIG_PATH, configFile ?? new Uint8Array(), RepoConfig);
  const manifest = found === 'unreadable' ? undefined : found;
  const install = linesOf(installable(projects).map(({ setup }) => setup));
  return {
    folder: '',
    setup: config.setup
      ? { run: config.setup, detected: false }
      : install
        ? { run: install, detected: true }
        : undefined,
    projects,
    checks: config.checks
      ? Object.entries(config.checks).map(([name, check]) => ({ name, ...check }))
      : inDetectedOrder(
          checksOf(projects).map(([name, run]) => command(name, run)),
          projects,
          manifest,
        ),
    detected: !config.checks,
    protected: config.protected ?? [],
    needs: config.needs ?? {},
    review: config.review ?? ReviewPolicy.parse({}),
    requireOtherApprover: config.requireOtherApprover,
    hasSubmodules: topFiles.includes('.gitmodules'),
    manifest,
  };
}

function command(name: string, run: string): Command {
  return { name, run, blocking: true, timeoutMinutes: DEFAULT_TIMEOUT_MINUTES };
}

/** The base says which projects there are, and the tree at hand what they have to install. */
export async function setupFor(
  { setup, projects, folder }: Plan,
  git: Git,
  tree: string,
): Promise<Setup | undefined> {
  if (setup && !setup.detected)
    return {
      ...command('setup', setup.run),
      folder,
      detected: false,
      parts: installable(projects).map(({ name }) => ({ project: name })),
    };

  const files = new TreeFiles(git, (await subtree(git, tree, folder)) ?? tree);
  const all: (Partial<Script> & { project: string })[] = await Promise.all(
    installable(projects).map(async ({ name, setup, setupFor }) => ({
      project: name,
      ...(setupFor ? await setupFor(files) : { run: setup }),
    })),
  );
  const parts = all.filter(({ run }) => run);
  return parts.length > 0
    ? {
        ...command('setup', linesOf(parts.map(({ run }) => run))),
        env: Object.assign({}, ...parts.map(({ env }) => env)),
        folder,
        detected: true,
        parts,
      }
    : undefined;
}

/** A setup that fails stops every check, so a side project or one that lacks its tool must not stop the others. */
function installable(projects: Project[]): Project[] {
  const checked = projects.filter(({ checks }) => Object.values(checks).some(Boolean));
  // Checks of one's own often use a package.json that has no scripts.
  const wanted = checked.some(({ setup }) => setup)
    ? projects.filter((one) => one.name === 'node' || checked.includes(one))
    : projects;
  const usable = wanted.filter(({ tool }) => which(tool));
  return usable.length > 0 ? usable : wanted;
}

export function linesOf(commands: (string | undefined)[]): string {
  return commands.filter(Boolean).join('\n');
}

export function describePlan({ checks }: Plan): string {
  return checks.map(({ name, run, folder }) => `${name}${folder ? `, in ${folder}` : ''}: ${run}`).join('\n');
}
