import { LRUCache } from 'lru-cache';
import { parseYamlFile } from '../config/yaml-file.ts';
import type { Git } from '../git/git.ts';
import { CONFIG_PATH, DEFAULT_TIMEOUT_MINUTES, type Needs, RepoConfig } from './config.ts';
import { detectNodeProject, type Manifest, needsInstall, readManifest } from './node-project.ts';

export interface Command {
  name: string;
  run: string;
  blocking: boolean;
  timeoutMinutes: number;
  env?: Record<string, string>;
}

/** What judges a change. It comes from the base commit alone, so a change cannot choose its own judge. */
export interface Plan {
  setup: { run: string; detected: boolean } | undefined;
  checks: Command[];
  protected: string[];
  needs: Needs;
  hasSubmodules: boolean;
  /** The base's package.json, whose scripts the commands may lead to. */
  manifest: Manifest | undefined;
}

const plans = new LRUCache<string, Plan>({ max: 200 });

export async function readPlan(git: Git, base: string): Promise<Plan> {
  const plan = plans.get(base) ?? (await makePlan(git, base));
  plans.set(base, plan);
  return plan;
}

async function makePlan(git: Git, base: string): Promise<Plan> {
  const [configFile, found, topFiles] = await Promise.all([
    git.file(base, CONFIG_PATH),
    readManifest(git, base),
    git.rawList(['ls-tree', '--name-only', '-z', base]),
  ]);
  const config = parseYamlFile(CONFIG_PATH, configFile ?? new Uint8Array(), RepoConfig);
  const manifest = found === 'unreadable' ? undefined : found;
  const node = manifest && detectNodeProject(manifest, topFiles);
  return {
    setup: config.setup
      ? { run: config.setup, detected: false }
      : node && { run: node.install, detected: true },
    checks: config.checks
      ? Object.entries(config.checks).map(([name, check]) => ({ name, ...check }))
      : Object.entries(node?.checks ?? {}).map(([name, run]) => command(name, run)),
    protected: config.protected ?? [],
    needs: config.needs ?? {},
    hasSubmodules: topFiles.includes('.gitmodules'),
    manifest,
  };
}

function command(name: string, run: string): Command {
  return { name, run, blocking: true, timeoutMinutes: DEFAULT_TIMEOUT_MINUTES };
}

/** The base says how to install, and the tree at hand whether there is anything to install. */
export async function setupFor({ setup }: Plan, git: Git, tree: string): Promise<Command | undefined> {
  if (!setup) return undefined;
  if (setup.detected) {
    const manifest = await readManifest(git, tree);
    const isWorkspace = async () => (await git.file(tree, 'pnpm-workspace.yaml')) !== undefined;
    const isIdle = manifest !== 'unreadable' && !(manifest && needsInstall(manifest));
    if (isIdle && !(setup.run.startsWith('pnpm ') && (await isWorkspace()))) return undefined;
  }
  return command('setup', setup.run);
}

export function describePlan({ checks }: Plan): string {
  return checks.map(({ name, run }) => `${name}: ${run}`).join('\n');
}
