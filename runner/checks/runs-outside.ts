import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import type { Git } from '../git/git.ts';
import { readManifest } from './node-project.ts';

/** What a CI service, git, a shell, an editor, an installer or an agent runs without being asked to. */
const RUNS_BY_ITSELF = [
  '.sluice/{config.yaml,workflows/**}',
  '{.github,.gitea,.forgejo}/{workflows,actions}/**',
  '{.circleci,.buildkite,.woodpecker,.gitlab/ci}/**',
  '{.gitlab-ci,.travis,.drone,.woodpecker,azure-pipelines,bitbucket-pipelines,cloudbuild}.{yml,yaml}',
  'Jenkinsfile',
  '{.husky,.githooks,.git-hooks,.hooks,.lefthook}/**',
  '{.pre-commit-config.yaml,lefthook.*,.lefthook.*,.lintstagedrc*,lint-staged.config.*,.gitmodules,.lfsconfig}',
  '{.envrc,.mise.toml,mise.toml}',
  '{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs,bunfig.toml,binding.gyp,setup.py,build.rs}',
  '{.yarn/plugins/**,.yarn/releases/**,.cargo/config,.cargo/config.toml,.mvn/**}',
  '{.vscode/{tasks,launch,settings}.json,*.code-workspace,.zed/**,.idea/runConfigurations/**}',
  '{.devcontainer/**,.devcontainer.json,.exrc,.nvim.lua,.dir-locals.el}',
  '{.claude,.codex,.cursor,.gemini,.opencode,.qwen}/**',
  '{.mcp.json,opencode.json,opencode.jsonc}',
];

const INSTALL_SCRIPTS = [
  'preinstall',
  'install',
  'postinstall',
  'prepublish',
  'preprepare',
  'prepare',
  'postprepare',
  'dependencies',
];

/** At any depth and in any letter case, as a monorepo on a Mac would have it. */
export const runsOutside = picomatch(
  RUNS_BY_ITSELF.map((pattern) => `**/${pattern}`),
  { dot: true, nocase: true },
);

/** A filter runs on every checkout, and that of LFS takes a file's content out of the diff. */
export async function changedFilters(
  git: Git,
  { base, tree }: Checkpoint,
  paths: string[],
): Promise<string[]> {
  const changed: string[] = [];
  for (const path of paths.filter((candidate) => posix.basename(candidate) === '.gitattributes')) {
    const [before, after] = await Promise.all(
      [base, tree].map(async (side) => String(String(await git.file(side, path)).match(/^.*filter=.*$/gm))),
    );
    if (before !== after) changed.push(`the filters in ${path}`);
  }
  return changed;
}

export async function changedInstallScripts(
  git: Git,
  { base, tree }: Checkpoint,
  paths: string[],
): Promise<string[]> {
  const changed: string[] = [];
  for (const path of paths.filter((candidate) => posix.basename(candidate) === 'package.json')) {
    const [before, after] = await Promise.all(
      [base, tree].map(async (side) => {
        const manifest = await readManifest(git, side, path);
        return typeof manifest === 'object' ? manifest.scripts : {};
      }),
    );
    const names = INSTALL_SCRIPTS.filter(
      (name) => after?.[name] !== undefined && after[name] !== before?.[name],
    );
    changed.push(...names.map((name) => `the ${name} script of ${path}`));
  }
  return changed;
}
