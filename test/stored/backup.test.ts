import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { create, WriteEntry } from 'tar';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { BIN, makeSluice, SHELL_AGENT } from '../support/sluice.ts';

const newFile = () => join(scratch(), 'sluice backup.tgz');

async function restored(file) {
  const sluice = makeSluice();
  onTestFinished(() => sluice.stop());
  rmSync(sluice.home, { recursive: true });
  expect(await sluice.cli(['restore', file], { cwd: scratch() })).toMatchObject({ code: 0, stderr: '' });
  return sluice;
}

describe('while the service runs', () => {
  const sluice = makeSluice({ config: { agents: { shell: { ...SHELL_AGENT, env: { HANG: '1' } } } } });
  const repo = makeRepository(withChecks({ test: 'true' }));
  beforeAll(() => sluice.up());
  afterAll(() => sluice.stop());

  /** A snapshot reads the journals after the databases, so two pipes among them hold each of its passes there. */
  function stepThroughSnapshot() {
    const [first, second] = ['zz', 'zy'].map((name) => join(sluice.home, 'journals', name));
    execFileSync('mkfifo', [first, second]);
    onTestFinished(() => execFileSync('rm', [first, second]));
    const pass = async (pipe) => (await open(pipe, 'w')).close();
    return { reached: () => pass(first), goOn: () => pass(second) };
  }

  async function frozenProbe() {
    const { group } = await (await sluice.api('/local/service')).json();
    return () => readFileSync(`/proc/${group}/status`, 'utf8').includes('(stopped)');
  }

  test('a task at a gate and one in mid-run both finish in an empty data folder', async () => {
    const waiting = await sluice.run(repo, 'echo gate > gate.txt');
    const script = 'echo once >> edits.txt; echo edited; [ -z "$HANG" ] || sleep 600';
    const running = await sluice.run(repo, script, '--detach');
    await sluice.printed(running.id, 'edited');
    writeFileSync(join(sluice.home, 'runner.env'), 'SOME_KEY=not-for-backups\n');

    const file = newFile();
    expect(await sluice.json('backup', file)).toEqual({ file, bytes: statSync(file).size });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const archive = gunzipSync(readFileSync(file)).toString('latin1');
    for (const left of [sluice.record().token, 'not-for-backups', '/agent/']) {
      expect(archive.includes(left), left).toBe(false);
    }
    expect(await sluice.json('cancel', running.id)).toMatchObject({ status: 'cancelled' });

    const copy = await restored(file);
    expect(readFileSync(join(copy.home, 'runner.yaml'), 'utf8')).toContain('HANG');
    copy.configure({});
    await copy.up();
    expect(await copy.json('approve', waiting.id)).toMatchObject({ status: 'done', tree: waiting.tree });
    expect(await copy.json('wait', running.id)).toMatchObject({ waitingFor: 'approval' });
    expect(repo.file((await copy.json('approve', running.id)).branch, 'edits.txt')).toBe('once');
    expect((await copy.cli(['logs', running.id])).stdout.match(/edited/g)).toHaveLength(2);
  });

  test('a task that was committed after the backup finds its commit again, and can be merged', async () => {
    const project = makeRepository(withChecks({ test: 'true' }));
    const [{ id }, file] = [await sluice.run(project, 'echo later > later.txt'), newFile()];
    await sluice.json('backup', file);
    const { commit } = await sluice.json('approve', id);

    const copy = await restored(file);
    await copy.up();
    expect(await copy.json('approve', id)).toMatchObject({ status: 'done', commit });
    project.commit({ 'moved.txt': 'x\n' });
    expect(await copy.json('merge', id)).toMatchObject({ waitingFor: 'approval' });
  });

  test('the backup is of one instant, after all that happened during the first copy', async () => {
    const [steps, isFrozen, file] = [stepThroughSnapshot(), await frozenProbe(), newFile()];
    const backup = sluice.cli(['backup', file]);
    await steps.reached();
    const late = await sluice.run(repo, 'touch late.txt');
    await steps.goOn();
    await steps.reached();
    await expect.poll(isFrozen).toBe(true);
    await steps.goOn();
    expect((await backup).code).toBe(0);

    const copy = await (await restored(file)).up();
    expect((await copy.cli(['list'])).stdout).toContain(late.id);
    expect(await copy.json('approve', late.id)).toMatchObject({ status: 'done', tree: late.tree });
  });

  test('a backup that is killed during the pause leaves no file, and the service goes on', async () => {
    const [steps, isFrozen, file] = [stepThroughSnapshot(), await frozenProbe(), newFile()];
    const env = { ...process.env, SLUICE_HOME: sluice.home };
    const backup = spawn(process.execPath, [BIN, 'backup', file], { env, detached: true });
    await steps.reached();
    await steps.goOn();
    await steps.reached();
    await expect.poll(isFrozen).toBe(true);
    process.kill(-backup.pid, 'SIGKILL');

    expect(await sluice.run(repo, 'touch after.txt', '--yes')).toMatchObject({ status: 'done' });
    expect(existsSync(file)).toBe(false);
  });

  test('restore is refused', async () => {
    const file = newFile();
    await sluice.cli(['backup', file]);
    expect((await sluice.json('restore', file)).error.code).toBe('restore.running');
  });
});

describe('while the service is down', () => {
  const sluice = makeSluice();
  const repo = makeRepository({});
  const file = newFile();
  const listing = () => readdirSync(sluice.home, { recursive: true }).sort();
  let task;
  beforeAll(async () => {
    await sluice.up();
    task = await sluice.run(repo, 'touch a.txt');
    await sluice.stop();
    await sluice.cli(['backup', file]);
  });
  afterAll(() => sluice.stop());

  async function crafted(manifest, ...entries) {
    const path = newFile();
    const content = JSON.stringify({ format: 1, version: '0.1.0', createdAt: '', ...manifest });
    await create({ file: path, gzip: true, preservePaths: true }, [
      new WriteEntry({ path: manifest ? 'sluice-backup.json' : 'other.json' }, content),
      new WriteEntry({ path: 'control-plane/a' }, 'a'),
      ...entries.map((entry) => new WriteEntry(entry, '')),
    ]);
    return path;
  }

  function altered(change) {
    const path = newFile();
    writeFileSync(path, change(readFileSync(file)));
    return path;
  }

  const flipped = (at) => altered((bytes) => bytes.map((byte, i) => (i === at(bytes.length) ? ~byte : byte)));

  test.for([
    ['a missing file', 'backup.unreadable', newFile],
    ['a text file', 'backup.foreign', () => altered(() => 'Some notes\n')],
    ['another archive', 'backup.foreign', () => crafted(null)],
    ['half a backup', 'backup.damaged', () => altered((bytes) => bytes.subarray(0, bytes.length / 2))],
    ['all but the last byte', 'backup.damaged', () => altered((bytes) => bytes.subarray(0, -1))],
    ['a changed byte', 'backup.damaged', () => flipped((length) => length >> 1)],
    ['a newer format', 'storage.newer', () => crafted({ format: 2 })],
    ['a later release', 'storage.newer', () => crafted({ version: '100.0.0' })],
    ['a path that climbs', 'backup.damaged', () => crafted({}, { path: 'allowed/../../out' })],
    ['an absolute path', 'backup.damaged', () => crafted({}, { path: join(sluice.home, 'out') })],
    ['a link', 'backup.damaged', () => crafted({}, { path: 'demo', type: 'SymbolicLink', linkpath: '..' })],
  ])('restore refuses %s, and changes nothing', async ([, code, make]) => {
    const before = listing();
    const refusal = await sluice.json('restore', await make());
    expect([refusal.code, refusal.error.code]).toEqual([2, code]);
    expect(listing()).toEqual(before);
  });

  test('backup refuses an existing file, a missing folder and an empty data folder', async () => {
    const precious = altered(() => 'precious');
    expect((await sluice.json('backup', precious)).error.code).toBe('backup.exists');
    expect(readFileSync(precious, 'utf8')).toBe('precious');
    const nowhere = join(scratch(), 'missing', 'file');
    expect((await sluice.json('backup', nowhere)).error.message).toBe(`Sluice cannot write to ${nowhere}.`);
    expect((await makeSluice().json('backup', newFile())).error.code).toBe('backup.no_data');
  });

  test('a full or read-only disk is named, and nothing is left on it', async () => {
    const disk = scratch();
    const onDisk = (mount, home, ...args) => {
      const view = ['bwrap', '--dev-bind', '/', '/', '--size', '8192', '--tmpfs', disk, ...mount];
      const command = [...view, 'sh', '-c', '"$@"; find "$0" -mindepth 1 ! -name "*.lock"', disk];
      return makeSluice({ command: [...command, process.execPath, BIN], env: { SLUICE_HOME: home } }).cli(
        args,
      );
    };
    const refusal = { stdout: '', stderr: expect.stringContaining(`Sluice cannot write to ${disk}`) };
    for (const mount of [[], ['--remount-ro', disk]]) {
      expect(await onDisk(mount, sluice.home, 'backup', join(disk, 'file'))).toMatchObject(refusal);
      expect(await onDisk(mount, disk, 'restore', file)).toMatchObject(refusal);
    }
  });

  test('restore sets the present data aside, and says where', async () => {
    const newer = 'written-since';
    writeFileSync(join(sluice.home, 'control-plane', newer), '');
    const { stdout } = await sluice.cli(['restore', file]);
    const [, setAside] = stdout.match(/is now in (.*)\n/);
    expect(listing().filter((path) => path.endsWith(newer))).toHaveLength(1);
    expect(existsSync(join(setAside, 'control-plane', newer))).toBe(true);

    await sluice.up();
    expect(await sluice.json('approve', task.id)).toMatchObject({ status: 'done', tree: task.tree });
  });
});
