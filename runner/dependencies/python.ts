import {
  eachAs,
  MAKE_VENV,
  PACKAGES_FILE,
  PIP,
  POETRY_INSTALL,
  pythonNeeds,
  WRITE_PACKAGES,
} from '../checks/projects/python-setup.ts';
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

const BUILD_FILE = '"$TMPDIR/build.txt"';
const WRITE_BUILD = `printf '%s\\n' "$BUILD" > ${BUILD_FILE}`;
/** A line such as `-e .` installs source, which the fetch does not have. */
const DROP_LOCAL = `for list in $LISTS; do sed -E -i.all '/^(-e|--editable=?)?[[:space:]]*(\\.|file:)/d' $list; done`;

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
    fetch: { run: [WRITE_PACKAGES, WRITE_BUILD, ...lines].join('\n'), env },
  });

  if (manager === 'uv') {
    const wanted = `${eachAs('--extra', extras)}${eachAs('--group', groups)}`;
    const sync = `uv sync --frozen --no-install-local${wanted}`;
    return recipe('downloads', ['.cache/uv'], sync, `uv pip install -r ${BUILD_FILE}`);
  }
  if (manager === 'poetry') {
    const install = `${POETRY_INSTALL} --no-root --no-directory${eachAs('--extras', extras)}`;
    return run ? recipe('installed', ['.venv'], install) : recipe('downloads', ['.cache/pypoetry'], install);
  }

  const wanted = `-r ${PACKAGES_FILE}${eachAs('-r', lists)}`;
  const download = (what: string) => `${PIP} wheel --wheel-dir "$TMPDIR/wheels" ${what} || true`;
  const start = [DROP_LOCAL, MAKE_VENV, ...(buildPackages.length > 0 ? [download(`-r ${BUILD_FILE}`)] : [])];
  // A setup of the user's own may want other packages, elsewhere. Its bare `pip` finds the environment empty.
  return run
    ? recipe('installed', ['.venv', '.cache/pip'], ...start, `${PIP} install ${wanted}`)
    : recipe('downloads', ['.venv', '.cache/pip'], ...start, download(wanted));
};
