import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { machine } from '../../../runner/queries/machine.ts';
import { chooseSandbox } from '../../../runner/sandbox/choose.ts';
import { findGpu, gpuProblem } from '../../../runner/sandbox/gpu.ts';
import { Limits } from '../../../runner/sandbox/limits.ts';
import { scratch } from '../../support/scratch.ts';
import { makeSluice } from '../../support/sluice.ts';
import { commandsOf } from './run.ts';

afterEach(() => vi.unstubAllEnvs());

const machineWith = (...paths) => findGpu(scratch(Object.fromEntries(paths.map((path) => [path, '']))));

test("the cards' devices are found, and no other", () => {
  const wanted = ['nvidia-caps/nvidia-cap2', 'nvidia-uvm', 'nvidia0', 'nvidia10', 'nvidiactl'];
  const { devices } = machineWith(
    ...[...wanted, 'nvidia-modeset', 'nvme0', 'sda'].map((name) => `dev/${name}`),
  );
  expect(devices.map(({ target }) => target)).toEqual(wanted.map((name) => `/dev/${name}`));
});

test.each([
  [[], 'no NVIDIA device'],
  [['dev/nvidiactl', 'dev/nvidia0'], 'nvidia-modprobe'],
  [['dev/nvidiactl', 'dev/nvidia0', 'dev/nvidia-uvm'], null],
  [['dev/dxg'], null],
])('with %j, the problem is %s', (paths, problem) => {
  expect(gpuProblem(machineWith(...paths))).toEqual(problem && expect.stringContaining(problem));
});

test("the setting decides whether a sandbox sees the kernel's list of devices, which CUDA reads", async () => {
  const seen = async (gpu) => {
    const { start } = await chooseSandbox({ sandbox: 'bwrap', limits: Limits.parse({}), gpu, network: {} });
    return commandsOf(start).visible(['/sys/devices']);
  };
  expect([await seen(true), await seen(false)]).toEqual([['/sys/devices'], []]);
});

test.each([
  ['labels: [fast]', ['fast']],
  ['labels: [fast]\ngpu: true', ['fast', 'gpu']],
  ['labels: [gpu]\ngpu: true', ['gpu']],
])('%j gives the labels %j', async (settings, labels) => {
  const home = scratch();
  writeFileSync(join(home, 'runner.yaml'), settings);
  vi.stubEnv('SLUICE_HOME', home);
  expect((await machine()).labels).toEqual(labels);
});

test('doctor says whether the devices are there', async () => {
  const { stdout } = await makeSluice({ config: { gpu: true } }).cli(['doctor', '--json']);
  const problem = gpuProblem(findGpu());
  expect(JSON.parse(stdout).findings).toContainEqual({
    name: 'gpu',
    ok: problem === null,
    text: problem ?? expect.stringContaining('/dev/'),
  });
});
