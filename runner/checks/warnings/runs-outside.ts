import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Edit } from '../edits/edits.ts';
import type { Doubt } from './doubt.ts';
import { scriptsIn } from './steering/scripts.ts';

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
const runsByItself = picomatch(
  RUNS_BY_ITSELF.map((pattern) => `**/${pattern}`),
  { dot: true, nocase: true },
);

export function runsOutside(edit: Edit): Doubt[] {
  const { path } = edit;
  const labels = runsByItself(path) ? [path] : (PARTS.get(posix.basename(path))?.(edit) ?? []);
  return labels.map((label) => ({ code: 'paths.run_outside', path, label }));
}

/** Files of which only a part runs by itself. */
const PARTS = new Map([
  ['.gitattributes', changedFilters],
  ['package.json', changedInstallScripts],
]);

/** A filter runs on every checkout, and that of LFS takes a file's content out of the diff. */
function changedFilters({ path, before, after, isUnread }: Edit): string[] {
  const filters = (text: string): string =>
    String(text.split('\n').filter((line) => line.includes('filter=')));
  return isUnread || filters(before) !== filters(after) ? [`the filters in ${path}`] : [];
}

function changedInstallScripts({ path, before, after, isUnread }: Edit): string[] {
  if (isUnread) return [path];
  const [old, now] = [scriptsIn(before), scriptsIn(after)];
  return INSTALL_SCRIPTS.filter((name) => now.has(name) && now.get(name) !== old.get(name)).map(
    (name) => `the ${name} script of ${path}`,
  );
}
