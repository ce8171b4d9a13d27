import { inputsLike } from './inputs.ts';
import { inHomeFolder, nothingLeft, type RecipeMaker } from './recipe.ts';

const inputsOf = inputsLike('**/go.{mod,sum}', 'go.work{,.sum}', '.go-version');

export const goRecipe: RecipeMaker = async (files, run) => {
  if (await files.text('vendor/modules.txt')) return undefined;
  return {
    fetch: { run: 'go mod download' },
    inputs: await inputsOf(files),
    places: inHomeFolder('go'),
    tools: ['go'],
    isLocked: true,
    kind: 'downloads',
    finish: run ? nothingLeft : undefined,
  };
};
