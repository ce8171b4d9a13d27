import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { chooseSandbox } from '../../../runner/sandbox/choose.ts';
import { Limits } from '../../../runner/sandbox/limits.ts';
import { contains } from '../../../runner/sandbox/paths.ts';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';
import { seatbelt } from '../../../runner/sandbox/seatbelt/seatbelt.ts';
import { wrapForMac } from '../../../runner/sandbox/seatbelt/wrap-for-mac.ts';
import { systemPaths } from '../../../runner/sandbox/system-view.ts';
import { scratch } from '../../support/scratch.ts';
import { commandsOf } from './run.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** The words of the command that macOS would run, and the profile among them. */
async function launchFor(confinement, openings) {
  let wrapped = '';
  const { start } = commandsOf(
    seatbelt((policy) => {
      wrapped = wrapForMac(policy);
      return 'true';
    }),
  );
  await start(['true'], confinement, {}, openings).exited.catch(() => {});
  const words = String(execFileSync('sh', ['-c', `printf '%s\\0' ${wrapped}`])).split('\0');
  return { words, profile: words[words.indexOf('/usr/bin/sandbox-exec') + 2] };
}

/** Reads the profile's rules on paths as Seatbelt does: the last one that matches decides. */
function permits(profile, operation, path) {
  const rules = profile.split(/\n(?=\()/).flatMap((rule) => {
    const [, action, operations] = rule.match(/^\((allow|deny) ([^(\n)]+)/) ?? [];
    const covers = (name) =>
      name === operation || (name.endsWith('*') && operation.startsWith(name.slice(0, -1)));
    if (!operations?.trim().split(' ').some(covers)) return [];
    const filters = [...rule.matchAll(/\((subpath|literal|regex) ("(?:\\.|[^"\\])*")\)/g)];
    const matches = filters.some(([, kind, quoted]) => {
      const value = JSON.parse(quoted);
      if (kind === 'regex') return new RegExp(value).test(path);
      return kind === 'literal' ? value === path : contains(value, path);
    });
    return matches || filters.length === 0 ? [action] : [];
  });
  return rules.at(-1) === 'allow';
}

const accessTo = (profile, path) =>
  `${permits(profile, 'file-read*', path) ? 'r' : ''}${permits(profile, 'file-write*', path) ? 'w' : ''}`;

const networkRules = (profile) => profile.match(/^\(allow network.*(\*| ip ).*/gm) ?? [];

test('everything is closed but the system and what this job was given', async () => {
  const [path, home, source, other] = [scratch(), scratch(), scratch(), scratch()];
  const readOnly = [{ source, target: INSIDE.history }];
  const { profile } = await launchFor({ worktree: { path, writable: true }, home, readOnly });
  expect(profile).toMatch(/^\(version 1\)\n\(deny default/);
  const expected = {
    [`${path}/a`]: 'rw',
    [`${home}/a`]: 'rw',
    [`${source}/a`]: 'r',
    '/usr/bin/env': 'r',
    '/dev/null': 'rw',
    [`${other}/a`]: '',
    [`${homedir()}/.ssh/id_ed25519`]: '',
    '/Users/ann/Library/Keychains/login.keychain-db': '',
    '/dev/ttys001': '',
    '/tmp/a': '',
  };
  expect(Object.fromEntries(Object.keys(expected).map((at) => [at, accessTo(profile, at)]))).toEqual(
    expected,
  );
});

test('the worktree and the home cannot be swapped for links, which the runner would follow', async () => {
  const [path, home] = [scratch(), scratch()];
  const { profile } = await launchFor({ worktree: { path, writable: true }, home });
  for (const operation of ['file-write-unlink', 'file-write-create']) {
    const allowed = [path, home, `${path}/a`, `${home}/a`].filter((at) => permits(profile, operation, at));
    expect(allowed).toEqual([`${path}/a`, `${home}/a`]);
  }
});

test('a read-only worktree is not writable', async () => {
  const path = scratch();
  expect(accessTo((await launchFor({ worktree: { path, writable: false } })).profile, `${path}/a`)).toBe('r');
});

test("a folder's name is neither a pattern nor part of the profile", async () => {
  const name = `Application Support/[a-z]*'") (allow default) ("`;
  const root = scratch({ [`${name}/a`]: '' });
  const { profile } = await launchFor({ worktree: { path: join(root, name), writable: true } });
  expect(accessTo(profile, join(root, name, 'a'))).toBe('rw');
  expect(profile).not.toContain('") (allow default)'.replace('"', `'"`));
});

test('a worktree below the folder of the runner may hold any name', async () => {
  const [data, before] = [scratch({ 'work/a': '' }), process.cwd()];
  process.chdir(data);
  onTestFinished(() => process.chdir(before));
  const { profile } = await launchFor({ worktree: { path: join(data, 'work'), writable: true } });
  for (const name of ['.gitmodules', 'node_modules/a/.vscode/settings.json', '.git/config'])
    expect(accessTo(profile, join(data, 'work', name))).toBe('rw');
});

test("opening a link, as macOS's /etc and /var are, does not open what it leads to", async () => {
  const root = scratch({ 'private/etc/secret': '' });
  symlinkSync('private/etc', join(root, 'etc'));
  const readConfig = { denyOnly: ['/'], literalAllowWithinDeny: [join(root, 'etc')] };
  const wrapped = wrapForMac({ command: 'true', readConfig, binShell: 'sh', needsNetworkRestriction: true });
  expect([wrapped.includes(`${root}/etc"`), wrapped.includes(`${root}/private`)]).toEqual([true, false]);
});

test("the network is closed, but for the job's own gateway and the ports that the owner named", async () => {
  expect(networkRules((await launchFor({})).profile)).toEqual([]);
  const socket = join(scratch(), 'gateway.sock');
  const gateway = { socket, loopback: [{ port: 5432, socket }], env: {}, readOnly: [] };
  expect(networkRules((await launchFor({ gateway })).profile)).toEqual([
    expect.stringMatching(/^\(allow network-outbound \(remote ip "localhost:\d{5}"\)\)$/),
    '(allow network-outbound (remote ip "localhost:5432"))',
  ]);
});

test('openLoopback opens the loopback, and no other host', async () => {
  const rules = networkRules((await launchFor({}, { openLoopback: true })).profile);
  expect(rules.filter((rule) => rule.includes('outbound'))).toEqual([
    '(allow network-outbound (remote ip "localhost:*"))',
  ]);
});

test("unix sockets work only in the job's own folders", async () => {
  const path = scratch();
  const { profile } = await launchFor({ worktree: { path, writable: true } });
  const folders = [...profile.matchAll(/remote unix-socket .*?"(.*?)"/g)].map(([, folder]) => folder);
  expect(folders).toEqual([
    expect.stringMatching(/sluice-\w+\/tmp$/),
    expect.stringMatching(/sluice-\w+\/home$/),
    path,
  ]);
});

test('no variable of the job or the runner is on the command line, where it would act outside the sandbox', async () => {
  vi.stubEnv('JAVA_TOOL_OPTIONS', '-Dpassword=hunter2');
  const { words } = await launchFor({ env: { BASH_ENV: 'hunter2' } }, { openLoopback: true });
  expect(words.join(' ')).not.toContain('hunter2');
});

test("macOS's system is Homebrew's programs, but not its data or the volume with the users' files", () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  const shown = ['/opt/homebrew/Cellar/node', '/System/Library/Frameworks', '/usr/lib/dyld'];
  const closed = ['/opt/homebrew/var/postgres', '/usr/local/etc/npmrc', '/System/Volumes/Data/Users'];
  expect([...shown, ...closed].filter(systemPaths())).toEqual(shown);
});

test('on macOS, auto tries Seatbelt', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  await expect(
    chooseSandbox({ sandbox: 'auto', limits: Limits.parse({}), network: {} }),
  ).rejects.toMatchObject({
    failure: { code: 'sandbox.unavailable', detail: expect.stringContaining('/usr/bin/sandbox-exec') },
  });
});
