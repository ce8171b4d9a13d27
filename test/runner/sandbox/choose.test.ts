import { relative } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { installCommand } from '../../../runner/sandbox/system-packages.ts';
import { which } from '../../../runner/sandbox/which.ts';
import { scratch } from '../../support/scratch.ts';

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

async function refusal(choice = 'auto') {
  const { failure } = await chooseSandbox(choice).catch((error) => error);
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
  const sandbox = await chooseSandbox('auto');
  expect(sandbox).toMatchObject({ name: 'bwrap', hasOverlays: true });
  expect(await chooseSandbox('bwrap')).toBe(sandbox);
});

test.each([
  ['linux', 'docker', 'docker is not available yet'],
  ['linux', 'seatbelt', 'seatbelt is not available yet'],
  ['darwin', 'auto', 'Run Sluice on Linux'],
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
