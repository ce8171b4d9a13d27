import { filesLike, inputsLike } from './inputs.ts';
import { inHomeFolder, nothingLeft, type RecipeMaker } from './recipe.ts';

const inputsOf = inputsLike('**/Cargo.{toml,lock}', '.cargo/config{,.toml}', 'rust-toolchain{,.toml}');
const sourcesOf = filesLike('**/*.rs');

export const cargoRecipe: RecipeMaker = async (files, run) => {
  const isLocked = await files.has('Cargo.lock');
  return {
    fetch: { run: isLocked ? 'cargo fetch --locked' : 'cargo fetch' },
    inputs: await inputsOf(files),
    // Cargo refuses a manifest whose targets have no files.
    standIns: { paths: (await sourcesOf(files)).map(({ rawPath }) => rawPath), content: '' },
    places: inHomeFolder('.cargo'),
    tools: ['cargo'],
    isLocked,
    kind: 'downloads',
    // Otherwise setup has a lock file to write.
    finish: run && isLocked ? nothingLeft : undefined,
  };
};
