import { parse } from 'smol-toml';
import * as z from 'zod';
import type { TreeFiles } from '../../git/tree-files.ts';
import type { Script } from './project.ts';

/** Outside the worktree, so that it never joins a change. Its `bin` is first on every sandbox's PATH. */
export const VENV = '~/.venv';
/** The system's packages stay in sight, as they are in the owner's shell. */
export const MAKE_VENV = `test -e ${VENV} || python3 -m venv --system-site-packages ${VENV}`;
export const PIP = `${VENV}/bin/pip --disable-pip-version-check`;
export const POETRY_INSTALL = `test -e ${VENV} || python3 -m venv --without-pip ${VENV}
VIRTUAL_ENV=${VENV} poetry install --no-interaction`;
export const PACKAGES_FILE = '"$TMPDIR/packages.txt"';
/** The repository's words go through a variable, never through the shell. */
export const WRITE_PACKAGES = `printf '%s\\n' "$PACKAGES" > ${PACKAGES_FILE}`;

const FOR_CHECKS = ['dev', 'test', 'tests', 'testing', 'lint', 'typing'];
const REQUIREMENTS = [
  'requirements.txt',
  'requirements/base.txt',
  ...FOR_CHECKS.flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
    `requirements/${use}.txt`,
  ]),
];

const Names = z
  .array(z.unknown())
  .catch([])
  .transform((list) => list.filter((one) => typeof one === 'string'));
const Lists = z.record(z.string(), Names).catch({});
const Pyproject = z.object({
  project: z
    .object({
      name: z.string().catch(''),
      dynamic: Names,
      dependencies: Names,
      'optional-dependencies': Lists,
    })
    .optional()
    .catch(undefined),
  'build-system': z.object({ requires: Names }).optional().catch(undefined),
  'dependency-groups': Lists,
});

export interface PythonNeeds {
  manager: 'uv' | 'poetry' | 'pip';
  isLocked: boolean;
  /** Requirements files, extras and dependency groups. All three come from the lists above. */
  lists: string[];
  extras: string[];
  groups: string[];
  /** Whether the project is itself to be installed. */
  isPackage: boolean;
  /** What pyproject.toml asks for, in the repository's own words. */
  packages: string[];
  buildPackages: string[];
}

export async function pythonNeeds(files: TreeFiles): Promise<PythonNeeds> {
  const [text, top, nested] = await Promise.all([
    files.text('pyproject.toml'),
    files.top(),
    files.paths('requirements'),
  ]);
  const { project, 'build-system': build, 'dependency-groups': groupLists } = readPyproject(text);
  const extraLists = project?.['optional-dependencies'] ?? {};
  const hasSetupPy = top.includes('setup.py');
  // pip only warns of an extra that is not there, and setup.py cannot be asked without running it.
  const extras = FOR_CHECKS.filter((name) => name in extraLists || (hasSetupPy && !project));
  const groups = FOR_CHECKS.filter((name) => name in groupLists);
  const usesPoetry = top.includes('poetry.lock') || /^\[tool\.poetry[.\]]/m.test(text);
  return {
    manager: top.includes('uv.lock') ? 'uv' : usesPoetry ? 'poetry' : 'pip',
    isLocked: top.includes('uv.lock') || top.includes('poetry.lock'),
    lists: REQUIREMENTS.filter((name) => top.includes(name) || nested.includes(name)),
    extras,
    groups,
    isPackage:
      hasSetupPy ||
      build !== undefined ||
      (project !== undefined && (top.includes('src') || project.dynamic.length > 0)),
    packages: [
      ...(project?.dependencies ?? []),
      ...extras.flatMap((name) => extraLists[name] ?? []),
      ...groups.flatMap((name) => groupLists[name] ?? []),
    ].filter((wanted) => nameIn(wanted) !== nameIn(project?.name ?? '')),
    buildPackages: build?.requires ?? [],
  };
}

/** An extra may name the project itself, which on an index would be somebody else's. */
function nameIn(requirement: string): string | undefined {
  return /^[\w.-]*/
    .exec(requirement.trim())?.[0]
    .replace(/[._-]+/g, '-')
    .toLowerCase();
}

/** A file that cannot be parsed is left for the installer to explain. */
function readPyproject(text: string): z.infer<typeof Pyproject> {
  try {
    return Pyproject.parse(parse(text));
  } catch {
    return Pyproject.parse({ 'build-system': {} });
  }
}

export function eachAs(option: string, values: string[]): string {
  return values.map((value) => ` ${option} ${value}`).join('');
}

export function pythonSetup({
  manager,
  lists,
  extras,
  groups,
  isPackage,
  packages,
}: PythonNeeds): Script | undefined {
  if (manager === 'uv')
    return {
      run: `UV_PROJECT_ENVIRONMENT=${VENV} uv sync --locked${eachAs('--extra', extras)}${eachAs('--group', groups)}`,
    };
  if (manager === 'poetry') return { run: `${POETRY_INSTALL}${eachAs('--extras', extras)}` };

  const listed = packages.length > 0 ? [PACKAGES_FILE] : [];
  const itself = isPackage ? ` -e '.${extras.length > 0 ? `[${extras}]` : ''}'` : '';
  const wanted = `${eachAs('-r', [...lists, ...listed])}${itself}`;
  if (!wanted) return undefined;
  const lines = [MAKE_VENV, ...(listed.length > 0 ? [WRITE_PACKAGES] : []), `${PIP} install${wanted}`];
  return { run: lines.join('\n'), env: { PACKAGES: packages.join('\n') } };
}
