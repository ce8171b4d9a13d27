import { LRUCache } from 'lru-cache';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';
import { digest } from '../support/digest.ts';
import { cargoRecipe } from './cargo.ts';
import { goRecipe } from './go.ts';
import { mavenRecipe } from './maven.ts';
import { nodeRecipe } from './node/node.ts';
import { pythonRecipe } from './python.ts';
import type { Recipe, RecipeMaker } from './recipe.ts';

/** By the name of the project. */
const MAKERS: Record<string, RecipeMaker> = {
  node: nodeRecipe,
  python: pythonRecipe,
  rust: cargoRecipe,
  go: goRecipe,
  maven: mavenRecipe,
};

/** `id` is the same for any two trees that fetch the same packages. */
export type KnownRecipe = Recipe & { id: string };

const known = new LRUCache<string, { recipe: KnownRecipe | undefined }>({ max: 200 });

export async function recipeFor(
  git: Git,
  tree: string,
  { project, run }: { project: string; run?: string },
): Promise<KnownRecipe | undefined> {
  const key = JSON.stringify([tree, project, run]);
  if (!known.has(key)) {
    const made = await MAKERS[project]?.(new TreeFiles(git, tree), run);
    const recipe = made && { ...made, id: digest(JSON.stringify([made.fetch, made.inputs, made.places])) };
    known.set(key, { recipe });
  }
  return known.get(key)?.recipe;
}
