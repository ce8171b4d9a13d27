import { cpSync, globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Miniflare } from 'miniflare';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { migrate, schemaVersion } from '../../durable-objects/store.ts';
import { migrateDatabase } from '../../runner/service/migrate.ts';
import { makeRepository } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { makeSluice, startSluice } from '../support/sluice.ts';

const NEWER = 'This data was written by a newer version of Sluice. Upgrade Sluice to open it.';
const FIRST = ['CREATE TABLE notes (text TEXT)', `INSERT INTO notes VALUES ('kept')`];
const SECOND = ['ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 5'];
const BROKEN = ['DELETE FROM notes', 'not SQL'];

test("an object's new migrations run once each, and whole or not at all", () => {
  const database = new DatabaseSync(':memory:');
  const store = {
    query: (sql, ...values) => database.prepare(sql).all(...values),
    transaction(writes) {
      database.exec('BEGIN');
      try {
        writes();
        database.exec('COMMIT');
      } catch (error) {
        database.exec('ROLLBACK');
        throw error;
      }
    },
  };
  for (const list of [[FIRST], [FIRST, SECOND], [FIRST, SECOND]]) migrate(store, list);
  expect(() => migrate(store, [FIRST, SECOND, BROKEN])).toThrow('syntax error');
  expect(() => migrate(store, [FIRST])).toThrow(NEWER);
  expect([schemaVersion(store), store.query('SELECT * FROM notes')]).toEqual([
    2,
    [{ text: 'kept', stars: 5 }],
  ]);
});

test("D1's new migrations run once each, and whole or not at all", async () => {
  const config = {
    name: 'migrations',
    compatibilityDate: '2026-01-01',
    manifest: { mainModule: 'a.js', modules: { 'a.js': { type: 'esm', contents: 'export default {}' } } },
    env: { DB: { type: 'd1', id: 'notes' } },
  };
  const miniflare = new Miniflare({ cf: false, workers: [{ config }] });
  onTestFinished(() => miniflare.dispose());
  const database = await miniflare.getD1Database('DB');

  const folder = scratch();
  const add = (name, statements) => {
    writeFileSync(join(folder, name), statements.join(';\n--> statement-breakpoint\n'));
    return migrateDatabase(database, folder);
  };
  await add('0000_first.sql', FIRST);
  await add('0001_second.sql', SECOND);
  await expect(add('0002_broken.sql', BROKEN)).rejects.toThrow('syntax error');
  expect((await database.prepare('SELECT * FROM notes').all()).results).toEqual([{ text: 'kept', stars: 5 }]);
});

describe('data from a newer version', () => {
  const NEWER_SCHEMA = 'INSERT INTO schema_versions VALUES (999)';
  const refused = { code: 2, stdout: '', stderr: `${NEWER}\n` };
  let today;
  let task;
  beforeAll(async () => {
    today = await startSluice();
    task = await today.run(makeRepository({}), 'touch a.txt');
    await today.stop();
  });

  function fromTheFuture(kind, sql) {
    const sluice = makeSluice();
    onTestFinished(() => sluice.stop());
    const folder = join(sluice.home, 'control-plane');
    cpSync(join(today.home, 'control-plane'), folder, { recursive: true });
    const [file] = globSync(`${folder}/*/*-${kind}/!(metadata).sqlite`);
    const database = new DatabaseSync(file);
    database.exec(sql);
    database.close();
    return sluice;
  }

  test.for([
    ['D1DatabaseObject', `INSERT INTO d1_migrations (name) VALUES ('9999_future.sql')`],
    ['WorkspaceObject', NEWER_SCHEMA],
    ['RunnerObject', NEWER_SCHEMA],
  ])('in the %s keeps the service from starting', async ([kind, sql]) => {
    await expect(fromTheFuture(kind, sql).up()).rejects.toEqual(new Error(refused.stderr));
  });

  test('in one task is refused for that task alone', async () => {
    const sluice = await fromTheFuture('TaskObject', NEWER_SCHEMA).up();
    for (const command of ['show', 'approve', 'logs', 'diff']) {
      expect(await sluice.cli([command, task.id])).toEqual(refused);
    }
    expect(await sluice.run(makeRepository({}), 'touch b.txt')).toMatchObject({ waitingFor: 'approval' });
  });
});
