import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { startRegistry } from '../support/registry.ts';
import { makeRepository } from '../support/repository.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const version = '1.0.0';
const registry = await startRegistry({
  word: { version, files: { text: 'clean\n' } },
  client: {
    version,
    files: {
      'package.json': JSON.stringify({
        name: 'client',
        version,
        scripts: { postinstall: 'echo made > made' },
      }),
    },
  },
  extra: { version, files: { text: 'extra\n' } },
});
afterAll(() => registry.close());
writeFiles(process.env.HOME, { '.npmrc': `registry=${registry.url}\n` });
// Sandboxes leave out any `node_modules/.bin`.
process.env.PATH += ['pnpm', 'yarn/bin']
  .map((folder) => `:${join(import.meta.dirname, 'node_modules', folder)}`)
  .join('');
const sluice = await sharedSluice();

const CHECK = `const read = (name) => require('fs').readFileSync(require.resolve(name), 'utf8');
read('client/made');
if (require('./package.json').dependencies.extra) read('extra/text');
require('assert').deepEqual([read('word/text'), read('lib/built')], ['clean\\n', read('../../schema')]);`;
const BUILD = 'cp ../../schema built';

test.each([
  ['pnpm', 'a package that builds itself', 'workspace:*', { prepare: BUILD }, {}],
  ['pnpm', 'a build at the top', 'workspace:*', {}, { postinstall: `cd packages/lib && ${BUILD}` }],
  ['yarn', 'a package that builds itself', version, { postinstall: BUILD }, {}],
  ['yarn', 'a build at the top', version, {}, { postinstall: `cd packages/lib && ${BUILD}` }],
])('a %s workspace with %s shares its download and nothing else', async (manager, _, link, ofLib, ofTop) => {
  const repo = makeRepository({
    'package.json': JSON.stringify({
      private: true,
      ...(manager === 'yarn' && { workspaces: ['packages/*'] }),
      scripts: { test: 'node packages/app/check.js', ...ofTop },
    }),
    ...(manager === 'pnpm' && {
      'pnpm-workspace.yaml': 'packages: [packages/*]\nallowBuilds: { client: true }\n',
    }),
    'packages/lib/package.json': JSON.stringify({ name: 'lib', version, scripts: ofLib }),
    'packages/app/package.json': JSON.stringify({
      name: 'app',
      version,
      dependencies: { lib: link, word: version, client: version },
    }),
    'packages/app/check.js': CHECK,
    '.gitignore': 'node_modules\nbuilt\n',
    schema: 'old\n',
  });
  await promisify(execFile)(manager, ['install'], {
    cwd: repo.path,
    env: { ...process.env, YARN_CACHE_FOLDER: scratch() },
  });
  repo.commit({});
  const from = registry.requests.length;
  async function deliver(script) {
    const task = await sluice.run(repo, `${manager} run test; ${script}`, '--yes');
    const { stdout: log } = await sluice.cli(['logs', task.id]);
    expect([task.status, task.checks.map((check) => check.verdict)], log).toEqual(['done', ['passed']]);
    expect(log).not.toContain('That failed');
  }

  await deliver(
    `echo new > schema; cd packages/app; echo poison > $(node -p 'require.resolve("word/text")')`,
  );
  expect(registry.requests.slice(from).filter(({ url }) => url.startsWith('/word/-/'))).toHaveLength(1);
  await deliver(`cd packages/app; ${manager} add extra`);
});
