import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { programMounts } from '../../../runner/sandbox/toolchains.ts';
import { scratch } from '../../support/scratch.ts';
import { finish, sh, start, visible } from './run.ts';

afterEach(() => vi.unstubAllEnvs());

const printing = (file) => `#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/${file}"`;

/** A home folder with `files` and `links`, whose `path` folders go first on PATH. Gives a path within it. */
function homeWith({ files, links = {}, path = [] }) {
  const home = scratch(files);
  const at = (name) => join(home, name);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    symlinkSync(target, at(name));
  }
  vi.stubEnv('HOME', home);
  vi.stubEnv('PATH', [...path.map(at), process.env.PATH].join(':'));
  return at;
}

test('a toolchain under the home folder runs with its prefix, and without its credentials', async () => {
  const secrets = ['.nvm/v24/etc/npmrc', '.cargo/credentials.toml', '.local/share/keyrings/a', '.npmrc'];
  const at = homeWith({
    files: {
      '.nvm/v24/bin/tool': printing('../lib/data'),
      '.nvm/v24/lib/data': 'from lib',
      '.cargo/bin/cargo': '#!/bin/sh',
      '.local/bin/mine': '#!/bin/sh',
      ...Object.fromEntries(secrets.map((name) => [name, 'secret'])),
    },
    path: ['.nvm/v24/bin', '.cargo/bin', '.local/bin'],
  });
  expect((await sh('cargo && mine && tool')).stdout).toBe('from lib');
  expect(await visible(secrets.map(at))).toEqual([]);
});

test('links on PATH lead to their programs, through other links too', async () => {
  const at = homeWith({
    files: {
      '.local/share/app/2.0/bin/app': printing('../lib/data'),
      '.local/share/app/2.0/lib/data': 'app ',
      'dotfiles/script': '#!/bin/sh\nprintf script',
      'dotfiles/.netrc': 'secret',
    },
    links: {
      '.local/share/app/current': '2.0',
      '.local/bin/app': '../share/app/current/bin/app',
      '.local/bin/script': '../../dotfiles/script',
      '.local/bin/not-a-program': '../../dotfiles/.netrc',
      '.local/bin/folder': '../../dotfiles',
      '.local/bin/broken': 'nowhere',
      '.local/bin/loop': 'loop',
    },
    path: ['.local/bin'],
  });
  expect((await sh('app; script')).stdout).toBe('app script');
  expect(await visible([at('dotfiles/.netrc')])).toEqual([]);
});

test('a PATH folder may itself be a link', async () => {
  homeWith({
    files: { 'versions/24/bin/tool': printing('../lib/data'), 'versions/24/lib/data': 'found' },
    links: { default: 'versions/24' },
    path: ['default/bin', 'missing/bin'],
  });
  expect((await sh('tool')).stdout).toBe('found');
});

test("a version manager's shims find its versions", async () => {
  homeWith({
    files: { '.pyenv/shims/python': printing('../versions/3/name'), '.pyenv/versions/3/name': 'three' },
    path: ['.pyenv/shims'],
  });
  expect((await sh('python')).stdout).toBe('three');
});

test('the home folder stays hidden when it, its parent or its bin is on PATH', async () => {
  const at = homeWith({
    files: { 'bin/tool': '#!/bin/sh', 'lib/notes': 'secret', '.config/token': 'secret' },
    path: ['.', '..', 'bin', '.config'],
  });
  expect(await visible(['bin/tool', 'lib/notes', '.config/token'].map(at))).toEqual([at('bin/tool')]);
});

test('the data folder stays hidden, within a prefix or on PATH', async () => {
  const at = homeWith({
    files: {
      'opt/bin/tool': '#!/bin/sh',
      'opt/lib/sluice/token': 'secret',
      'opt/lib/sluice/bin/a': '#!/bin/sh',
    },
    path: ['opt/bin', 'opt/lib/sluice/bin'],
  });
  vi.stubEnv('SLUICE_HOME', at('opt/lib/sluice'));
  expect(await visible(['opt/bin/tool', 'opt/lib/sluice'].map(at))).toEqual([at('opt/bin/tool')]);
});

test('the checkout that Sluice was started from lends its Node and nothing else', async () => {
  const at = homeWith({
    files: {
      'sluice/.toolchain/bin/own-node': '#!/bin/sh',
      'sluice/node_modules/.bin/vitest': '#!/bin/sh',
      'sluice/.env': 'secret',
    },
    path: ['sluice/node_modules/.bin', 'sluice/.toolchain/bin'],
  });
  expect((await sh('own-node && vitest')).stderr).toMatch(/vitest: .*not found/);
  expect(await visible(['sluice/.env', 'sluice/node_modules'].map(at))).toEqual([]);
});

test('a script in an npm package gets the packages beside it', async () => {
  const at = homeWith({
    files: {
      'app/node_modules/@a/cli/bin/cli': printing('../../cli-linux/binary'),
      'app/node_modules/@a/cli-linux/binary': 'native',
      'app/.npmrc': 'secret',
    },
    links: { 'app/node_modules/.bin/cli': '../@a/cli/bin/cli' },
  });
  const program = at('app/node_modules/.bin/cli');
  const readOnly = programMounts(program);
  expect((await finish(start([program], { readOnly }))).stdout).toBe('native');
  expect(await visible([at('app/.npmrc')], { readOnly })).toEqual([]);
});

test('a lone program gets only itself, and a folder or a system program nothing', () => {
  const at = homeWith({ files: { agent: '#!/bin/sh' } });
  expect(programMounts(at('agent'))).toEqual([{ source: at('agent'), target: at('agent') }]);
  expect([at('.'), at('missing'), '/bin/sh'].flatMap(programMounts)).toEqual([]);
});

test('a program that is already on PATH can be mounted again', async () => {
  const at = homeWith({
    files: { 'opt/agent': '#!/bin/sh\nprintf ran' },
    links: { 'tools/agent': '../opt/agent' },
    path: ['tools'],
  });
  expect((await sh('agent', { readOnly: programMounts(at('tools/agent')) })).stdout).toBe('ran');
});

test.each([
  ['asdf', '.asdf', 'ASDF_DATA_DIR'],
  ['mise', '.local/share/mise', 'MISE_DATA_DIR'],
])("%s's shims find its installs, and the version that the shell chose", async (name, folder, variable) => {
  const choice = `${name.toUpperCase()}_RUBY_VERSION`;
  const at = homeWith({
    files: {
      [`${folder}/shims/ruby`]: `#!/bin/sh\ncat "$${variable}/installs/ruby/$${choice}/name"`,
      [`${folder}/installs/ruby/3/name`]: 'three',
      [`${folder}/downloads/token`]: 'secret',
    },
    path: [`${folder}/shims`],
  });
  vi.stubEnv(choice, '3');
  expect((await sh('ruby')).stdout).toBe('three');
  expect(await visible([at(`${folder}/downloads/token`)])).toEqual([]);
});
