import type { TreeFiles } from '../../git/tree-files.ts';

/** In running order: tests often need what the build makes. */
export const CHECK_KINDS = ['build', 'types', 'lint', 'test'] as const;

export interface Script {
  run: string;
  env?: Record<string, string>;
}

/** What one ecosystem's files say about a repository. No command holds any text of the repository's. */
export interface Project {
  name: string;
  /** The program without which `setup` cannot start. */
  tool: string;
  setup?: string;
  /** For an ecosystem in which a change may alter what there is to install. */
  setupFor?(tree: TreeFiles): Promise<Script | undefined>;
  /** A linter or a type checker is here only if the project configures it. */
  checks: Partial<Record<(typeof CHECK_KINDS)[number], string | false>>;
}

export type Detector = (files: TreeFiles) => Promise<Project | undefined>;
