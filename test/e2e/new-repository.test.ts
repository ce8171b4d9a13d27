import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { create, WriteEntry } from 'tar';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const starters = {
  mine: 'git init -q; git config core.fsmonitor "touch ran"; echo "$NAME" > name',
  nested: 'mkdir "$PACKAGE"; echo "$PACKAGE" > "$PACKAGE/name"',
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

test('an empty folder is filled and not replaced, and a starter gets a name that tools accept', async () => {
  const path = join(scratch(), '2 Cafés');
  mkdirSync(path);
  const { ino } = statSync(path);
  await sluice.cli(['new', '.', '--starter', 'nested'], { cwd: path });
  expect([statSync(path).ino, readdirSync(path)]).toEqual([ino, ['.git', 'name']]);
  expect(git(path, 'show', 'HEAD:name')).toBe('app-2-cafes');
});

/** A zip file as Windows writes one: no modes, and names in a code page, here given byte by byte. */
function zipOf(...entries) {
  const number = (bytes, value) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes);
  const [files, index] = [[], []];
  for (const { name, unicode, content = '', flags = 0 } of entries) {
    const [raw, data] = [Buffer.from(name, 'latin1'), Buffer.from(content)];
    const wide = Buffer.from(unicode ?? '');
    const field = [number(2, 0x7075), number(2, 5 + wide.length), number(1, 1), number(4, crc32(raw)), wide];
    const extra = Buffer.concat(unicode ? field : []);
    const sizes = [crc32(data), data.length + 12 * flags, data.length].map((value) => number(4, value));
    const lengths = [raw, extra].map(({ length }) => number(2, length));
    const header = [number(2, 20), number(2, flags), Buffer.alloc(6), ...sizes, ...lengths];
    const offset = number(4, Buffer.concat(files).length);
    index.push(Buffer.from('PK\x01\x02\x14\0'), ...header, Buffer.alloc(10), offset, raw, extra);
    files.push(Buffer.from('PK\x03\x04'), ...header, raw, extra, data);
  }
  const parts = [Buffer.concat(files), Buffer.concat(index)];
  const count = number(2, entries.length);
  const places = parts.toReversed().map(({ length }) => number(4, length));
  const end = [Buffer.from('PK\x05\x06\0\0\0\0'), count, count, ...places, number(2, 0)];
  return join(scratch({ zip: Buffer.concat([...parts, ...end]) }), 'zip');
}

test('an archive from Windows or a Mac gives the names and modes that were meant', async () => {
  const archive = zipOf(
    { name: 'App\\gradlew', content: '#!/bin/sh\n' },
    { name: 'App\\\x9Abung' },
    { name: 'App\\?????', unicode: 'App/Отчёт' },
    { name: 'App/cafe\xCC\x81' },
    ...['Thumbs.db', 'Icon\r', '.venv/a.py'].map((name) => ({ name: `App/${name}` })),
  );
  const { repo } = await sluice.json('new', place(), '--archive', archive);
  const listing = git(repo, '-c', 'core.quotePath=false', 'ls-files', '--stage').replace(/ .*\t/g, ' ');
  expect(listing.split('\n')).toEqual(['100644 café', '100755 gradlew', '100644 Übung', '100644 Отчёт']);
});

test.each([
  [{ name: '\x8E\x91\x97\xBF' }, 'not in UTF-8'],
  [{ name: 'a', flags: 1 }, 'password'],
])('a zip file with %j is refused with the cause', async (entry, words) => {
  expect((await sluice.json('new', place(), '--archive', zipOf(entry))).error.message).toContain(words);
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
