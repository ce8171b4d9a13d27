import type { Script } from '../checks/projects/project.ts';
import type { TreeFiles } from '../git/tree-files.ts';
import type { TreeEntry } from '../secrets/mask.ts';

export type { Script };

/** A folder of the worktree or of the home folder. */
export interface Place {
  root: 'worktree' | 'home';
  path: string;
}

/** The part of a setup that tasks can share, because it depends on `inputs` and on no source code. */
export interface Recipe {
  /** Runs in a folder that holds `inputs` and `standIns`, and nothing else. */
  fetch: Script;
  inputs: TreeEntry[];
  /** Files that the tool wants to find, by their raw paths. They all get one content, which is no project's. */
  standIns?: { paths: string[]; content: string };
  /** What is kept afterwards. */
  places: Place[];
  /** A new version of one of these programs needs a new fetch. */
  tools: string[];
  /** Without a lock file, a fetch lasts for a day. */
  isLocked: boolean;
  /**
   * `downloads` only spare the tool a fetch, so a tree with other dependencies may start from them.
   * `installed` packages are used just because they are there.
   */
  kind: 'downloads' | 'installed';
  /** Whether what is kept may name the folder that it was made in. */
  holdsPaths?: boolean;
  /** What is left of the setup for a tree with the same inputs, given what was kept. Without this, all of it is. */
  finish?(kept: string[]): Promise<Script | undefined>;
}

/** `run` is the ecosystem's own install command, or undefined where the setup is something else. */
export type RecipeMaker = (files: TreeFiles, run: string | undefined) => Promise<Recipe | undefined>;

export function inHomeFolder(...paths: string[]): Place[] {
  return paths.map((path) => ({ root: 'home', path }));
}

export const nothingLeft = async (): Promise<undefined> => undefined;
