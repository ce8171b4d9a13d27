import { MAKE_VENV, PIP, POETRY_INSTALL, pythonNeeds } from '../checks/projects/python-setup.ts';
import { inputsLike } from './inputs.ts';
import { inHomeFolder, type Recipe, type RecipeMaker } from './recipe.ts';

const inputsOf = inputsLike(
  '**/pyproject.toml',
  '{uv,poetry}.{lock,toml}',
  'setup.{py,cfg}',
  '*{requirements,constraints}*.{txt,in}',
  'requirements/**',
  '.python-version',
);

/** The repository's words go through a variable, never through the shell. */
const WRITE_LISTS =
  'printf "%s\\n" "$PACKAGES" > /tmp/packages.txt; printf "%s\\n" "$BUILD" > /tmp/build.txt';
/** A line such as `-e .` installs source, which the fetch does not have. */
const DROP_LOCAL = `for list in $LISTS; do grep -Ev '^(-e |--editable[ =])?[[:space:]]*(\\.|file:)' $list > /tmp/list || true; cat /tmp/list > $list; done`;

/** Setup always runs afterwards. It finds little to do, apart from installing the project's own source. */
export const pythonRecipe: RecipeMaker = async (files, run) => {
  const { manager, isLocked, lists, extras, groups, packages, buildPackages } = await pythonNeeds(files);
  const env = { PACKAGES: packages.join('\n'), BUILD: buildPackages.join('\n'), LISTS: lists.join(' ') };
  const common = { inputs: await inputsOf(files), tools: ['python3', manager], isLocked };
  const recipe = (kind: Recipe['kind'], places: string[], ...lines: string[]): Recipe => ({
    ...common,
    kind,
    holdsPaths: places.includes('.venv'),
    places: inHomeFolder(...places),
    fetch: { run: [WRITE_LISTS, ...lines].join('\n'), env },
  });
  const each = (option: string, values: string[]) => values.map((value) => ` ${option} ${value}`).join('');

  if (manager === 'uv') {
    const wanted = `${each('--extra', extras)}${each('--group', groups)}`;
    const sync = `uv sync --frozen --no-install-local${wanted}`;
    return recipe('downloads', ['.cache/uv'], sync, 'uv pip install -r /tmp/build.txt');
  }
  if (manager === 'poetry') {
    const install = `${POETRY_INSTALL} --no-root --no-directory${each('--extras', extras)}`;
    return run ? recipe('installed', ['.venv'], install) : recipe('downloads', ['.cache/pypoetry'], install);
  }

  const wanted = `-r /tmp/packages.txt${each('-r', lists)}`;
  const download = (what: string) => `${PIP} wheel --wheel-dir /tmp/wheels ${what} || true`;
  const start = [DROP_LOCAL, MAKE_VENV, ...(buildPackages.length > 0 ? [download('-r /tmp/build.txt')] : [])];
  // A setup of the user's own may want other packages, elsewhere. Its bare `pip` finds the environment empty.
  return run
    ? recipe('installed', ['.venv', '.cache/pip'], ...start, `${PIP} install ${wanted}`)
    : recipe('downloads', ['.venv', '.cache/pip'], ...start, download(wanted));
};
