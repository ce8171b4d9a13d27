import { relative } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { traitsOf } from '../../../runner/sandbox/docker/engine.ts';
import { engineSocket } from '../../../runner/sandbox/docker/engine-socket.ts';
import { describeLimits, Limits } from '../../../runner/sandbox/limits.ts';
import { installCommand } from '../../../runner/sandbox/system-packages.ts';
import { which } from '../../../runner/sandbox/which.ts';
import { scratch } from '../../support/scratch.ts';
import { chosen } from './run.ts';

const PROGRAM = '#!/bin/sh\n';
let chooseSandbox = null;

beforeEach(async () => {
  vi.resetModules();
  ({ chooseSandbox } = await import('../../../runner/sandbox/choose.ts'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const choose = (sandbox, limits = {}) =>
  chooseSandbox({ sandbox, limits: Limits.parse(limits), network: {} });

async function refusal(choice = 'auto') {
  const { failure } = await choose(choice).catch((error) => error);
  expect(failure.code).toBe('sandbox.unavailable');
  return failure;
}

test('a missing program is named, with the command that installs it', async () => {
  vi.stubEnv('PATH', scratch({ 'apt-get': PROGRAM, socat: PROGRAM }));
  vi.spyOn(process, 'getuid').mockReturnValue(1000);
  expect((await refusal()).next).toContain(
    'Install bubblewrap with `sudo apt-get update && sudo apt-get install -y bubblewrap`',
  );
  vi.stubEnv('PATH', scratch());
  expect((await refusal()).next).toContain("Install bubblewrap and socat with this system's package manager");
});

test('a bubblewrap that cannot start gives its own words, and a hint', async () => {
  const bwrap = `${PROGRAM}echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1`;
  vi.stubEnv('PATH', scratch({ bwrap, socat: PROGRAM }));
  expect(await refusal()).toMatchObject({
    next: expect.stringContaining('user namespaces'),
    detail: 'bwrap: setting up uid map: Permission denied',
  });
});

test('success is remembered, and failure is not', async () => {
  vi.stubEnv('PATH', scratch());
  await refusal();
  vi.unstubAllEnvs();
  const sandbox = await choose('auto');
  expect(sandbox).toMatchObject({ name: 'bwrap', hasOverlays: true });
  vi.stubEnv('PATH', scratch());
  expect((await choose('bwrap')).name).toBe('bwrap');
});

test('the limits of each call bind its commands', async () => {
  for (const processes of [300, 400]) {
    const { sh } = await chosen('auto', { processes });
    expect((await sh('cat /proc/self/limits')).stdout).toMatch(new RegExp(`processes +${processes}`));
  }
});

test('when Docker fails as well, auto gives both reasons', async () => {
  const folder = scratch({ socat: PROGRAM, 'docker.sock': '' });
  vi.stubEnv('PATH', folder).stubEnv('DOCKER_HOST', `unix://${folder}/docker.sock`);
  expect(await refusal()).toMatchObject({
    next: expect.stringContaining('Install bubblewrap'),
    detail: expect.stringContaining(`let this user open ${folder}/docker.sock`),
  });
});

test("Docker's socket is the named one or else a rootless one, and never remote", () => {
  const folder = scratch({ 'docker.sock': '' });
  vi.stubEnv('XDG_RUNTIME_DIR', folder);
  const sockets = ['unix:///named.sock', '', 'ssh://example.invalid'].map((host) => {
    vi.stubEnv('DOCKER_HOST', host);
    return engineSocket();
  });
  expect(sockets).toEqual(['/named.sock', `${folder}/docker.sock`, null]);
});

test('a rootless engine runs commands as its root, and doctor names the limits that an engine lacks', () => {
  vi.spyOn(process, 'getuid').mockReturnValue(1234);
  const info = { SecurityOptions: ['name=rootless'], MemoryLimit: false, PidsLimit: true };
  const { user, enforcement } = traitsOf(info);
  expect([user.uid, traitsOf({ ...info, SecurityOptions: null }).user.uid]).toEqual([0, 1234]);
  expect(enforcement).toEqual({ memoryGb: 'sampling', processes: 'kernel' });
  expect(describeLimits(Limits.parse({}), traitsOf({ ...info, SecurityOptions: null }).enforcement)).toBe(
    'memory not enforced on this machine; processes (8192) by the kernel; time and output by the runner',
  );
});

test.each([
  ['linux', 'docker', 'Start Docker'],
  ['linux', 'seatbelt', 'Linux has no Seatbelt'],
  ['darwin', 'docker', 'macOS has only Seatbelt'],
  ['freebsd', 'auto', 'Linux virtual machine'],
  ['win32', 'auto', 'WSL2'],
])('on %s, %s is refused', async (platform, choice, next) => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  expect((await refusal(choice)).next).toContain(next);
});

test("the system's package manager goes before Homebrew", () => {
  vi.stubEnv('PATH', scratch({ brew: PROGRAM, dnf: PROGRAM }));
  expect(installCommand(['socat', 'chromium'])).toEqual([['dnf', 'install', '-y', 'socat', 'chromium']]);
});

test('which passes over folders, plain files and relative PATH entries', () => {
  const root = scratch({ 'a/tool/file': '', 'b/tool': 'text', 'c/tool': PROGRAM, 'd/tool': PROGRAM });
  vi.stubEnv('PATH', [`${root}/a`, `${root}/b`, relative('.', `${root}/c`), `${root}/d`].join(':'));
  expect([which('tool'), which('other')]).toEqual([`${root}/d/tool`, null]);
});
