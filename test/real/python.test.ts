import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { writeFiles } from '../support/scratch.ts';
import { folderOf, ownerWith, PASSWORD, startMirror, zip } from './mirror.ts';

/** A build backend that installs a project by pointing at its `src`. */
const BACKEND = `import os, zipfile
def build_editable(folder, *args, **options):
    name = "app-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("app.pth", os.path.abspath("src"))
        wheel.writestr("app-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: app\\nVersion: 1\\nRequires-Dist: word\\n")
        wheel.writestr("app-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("app-1.dist-info/RECORD", "")
    return name
build_wheel = build_editable`;

function packageFiles(name, source = 'TEXT = "clean"\n') {
  const [wheel, info] = [`${name}-1-py3-none-any.whl`, `${name}-1.dist-info`];
  return {
    [`pypi/simple/${name}/index.html`]: `<!DOCTYPE html><a href="../../packages/${wheel}">${wheel}</a>`,
    [`pypi/packages/${wheel}`]: zip({
      [`${name}.py`]: source,
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1\n`,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/RECORD`]: `${name}.py,,\n`,
    }),
  };
}

const using = (name) => `import unittest, ${name}
class Test(unittest.TestCase):
    def test_clean(self): self.assertEqual(${name}.TEXT, "clean")`;

const PROJECT =
  '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ["word"]\n';
const PACKAGE = {
  'pyproject.toml': `${PROJECT}[build-system]\nrequires = ["backend"]\nbuild-backend = "backend"\n`,
  'src/app.py': 'from word import TEXT\n',
  'tests/test_app.py': using('app'),
};
const POISON = `echo 'TEXT = "poison"' > "$(python3 -c 'import word; print(word.__file__)')"`;
const RUN_TESTS = 'python3 -m unittest discover -s tests';

async function start(programs, files) {
  const mirror = await startMirror();
  writeFiles(mirror.root, {
    ...packageFiles('word'),
    ...packageFiles('extra'),
    ...packageFiles('backend', BACKEND),
  });
  const index = `${mirror.url}/pypi/simple`;
  const owner = await ownerWith(mirror, programs, {
    '.config/pip/pip.conf': `[global]\nindex-url = ${index}\n`,
    '.netrc': `machine ${mirror.host} login me password ${PASSWORD}\n`,
  });
  const repo = makeRepository({
    'tests/test_word.py': using('word'),
    '.gitignore': '.venv\n',
    ...files,
  });
  return { mirror, index, owner, repo };
}

test.skipIf(!folderOf('python3'))(
  "a task's own requirements reach its checks, and no other task",
  async () => {
    const { mirror, owner, repo } = await start(['python3'], { 'requirements.txt': 'word==1\n' });
    const add = `echo extra >> requirements.txt; pip install extra; echo '${using('extra')}' > tests/test_extra.py`;
    const first = await owner.deliver(repo, `${add}; ${RUN_TESTS}; ${POISON}`, ['test']);
    expect(first.changed).toEqual(['requirements.txt', 'tests/test_extra.py']);

    const downloads = mirror.countDownloads(/\.whl$/);
    await owner.deliver(repo, `if python3 -c 'import extra'; then exit 1; fi; ${RUN_TESTS}; touch a`, [
      'test',
    ]);
    expect(downloads()).toBe(0);
  },
);

const WRITTEN = withChecks({ test: RUN_TESTS }, { setup: 'pip install -r requirements.txt' });
const POETRY_PROJECT = `${PROJECT}[tool.poetry]\npackage-mode = false\n`;

test.for([
  ['pip and pyproject.toml', 'python3', PACKAGE, 'true'],
  ['a written setup', 'python3', { 'requirements.txt': 'word\n', ...WRITTEN }, 'true'],
  ['uv', 'uv', PACKAGE, 'uv lock --default-index INDEX'],
  ['Poetry', 'poetry', { 'pyproject.toml': POETRY_PROJECT }, 'poetry source add company INDEX; poetry lock'],
])(
  'with %s, packages are fetched once and the agent cannot poison them',
  async ([, tool, files, lock], { skip }) => {
    skip(!folderOf(tool));
    const { mirror, index, owner, repo } = await start([tool], files);
    await owner.shell(repo.path, lock.replace('INDEX', index));
    repo.commit({ 'NOTES.md': '' });
    const downloads = mirror.countDownloads(/word.*\.whl$/);

    const task = await owner.deliver(repo, `${RUN_TESTS}; ${POISON}; touch a`, ['test']);
    expect(task.log).toContain('Packages came from the cache');
    // Poetry sends two requests for one download.
    expect([task.changed, downloads()]).toEqual([['a'], tool === 'poetry' ? 2 : 1]);
  },
);
