import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create, WriteEntry } from 'tar';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const starters = {
  mine: 'git init -q; git config core.fsmonitor "touch ran"; echo "$NAME" > name',
  broken: 'touch a; exit 9',
};
const sluice = await sharedSluice({ config: { starters } });
const git = (path, ...args) => execFileSync('git', ['-C', path, ...args], { encoding: 'utf8' }).trim();
const place = () => join(scratch(), 'my app');

test('a blank repository takes a task', async () => {
  const { repo } = await sluice.json('new', place());
  expect(await sluice.run({ path: repo }, 'echo hello > a')).toMatchObject({ waitingFor: 'approval' });
});

test("a starter's command is shown first, and nothing that it wrote configures git", async () => {
  const path = place();
  const { stderr } = await sluice.cli(['new', path, '--starter', 'mine']);
  expect(stderr).toContain(starters.mine);
  expect(git(path, 'status', '--porcelain') + git(path, 'show', 'HEAD:name')).toBe('my app');
  expect(readFileSync(join(path, '.git/config'), 'utf8')).not.toContain('fsmonitor');
});

test.each(['zip', 'tar', 'tar.gz'])('a %s file comes over whole, in parts', async (format) => {
  const source = makeRepository({
    ...withChecks({ test: './run' }),
    '資料/計画 1.md': 'a\r\n',
    big: randomBytes(1_500_000),
    run: '#!/bin/sh\n',
  });
  execFileSync('sh', ['-c', 'chmod +x run; chmod -x big; ln -s big link'], { cwd: source.path });
  source.commit({});
  const archive = join(scratch(), 'download');
  source.git('archive', `--format=${format}`, '--prefix=project-main/', '-o', archive, 'HEAD');

  const { repo } = await sluice.json('new', place(), '--archive', archive);
  expect(git(repo, 'rev-parse', 'HEAD^{tree}')).toBe(source.git('rev-parse', 'HEAD^{tree}'));
});

async function tarOf(...entries) {
  const file = join(scratch(), 'archive.tar');
  const all = entries.map(
    ({ content = '', ...header }) => new WriteEntry({ mode: 0o644, ...header }, content),
  );
  writeFileSync(file, await buffer(create({ preservePaths: true }, [all])));
  return file;
}

test("an archive's own .git, its packages and what it ignores are not committed", async () => {
  const paths = ['.git/config', 'node_modules/a/b.js', 'lib/node_modules/c.js', '__MACOSX/._a', 'a', 'out'];
  const archive = await tarOf(...paths.map((path) => ({ path, content: 'x' })), {
    path: '.gitignore',
    content: 'out',
  });
  const { repo } = await sluice.json('new', place(), '--archive', archive);
  expect(git(repo, 'ls-files')).toBe('.gitignore\na');
});

const outside = scratch();
test.each([
  ['a path that climbs out', () => tarOf({ path: '../escaped' })],
  [
    'a file below a link',
    () => tarOf({ path: 'l', type: 'SymbolicLink', linkpath: outside }, { path: 'l/escaped' }),
  ],
  ['plain text', () => join(scratch({ text: 'hello\n'.repeat(200) }), 'text')],
  ['a zip file that is cut off', () => join(scratch({ cut: 'PK\x03\x04 and no more' }), 'cut')],
  ['an empty file', () => join(scratch({ empty: '' }), 'empty')],
  ['no file', () => join(scratch(), 'none')],
])('%s is refused, and leaves nothing', async (_, make) => {
  const parent = scratch();
  const { error } = await sluice.json('new', join(parent, 'app'), '--archive', await make());
  expect([error.code, readdirSync(parent), readdirSync(outside)]).toEqual(['archive.unusable', [], []]);
});

test('a starter that fails or is unknown, and a folder in use, are refused', async () => {
  const path = place();
  expect((await sluice.json('new', path, '--starter', 'broken')).error.code).toBe('starter.failed');
  expect((await sluice.json('new', path, '--starter', 'constructor')).error.code).toBe('starter.unknown');
  expect([existsSync(path), (await sluice.json('allow')).includes(path)]).toEqual([false, false]);
  expect((await sluice.json('new', scratch({ a: '' }))).error.code).toBe('repo.exists');
});

test.each([
  [place(), 'repo.not_allowed'],
  ['../up', 'request.invalid'],
])('the control plane cannot choose the place %s', async (name, code) => {
  const body = { runner: 'local', id: randomBytes(8).toString('hex'), name, from: 'blank' };
  expect((await (await sluice.api('/api/repositories', { body })).json()).error.code).toBe(code);
});
