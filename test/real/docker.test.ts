import { once } from 'node:events';
import { dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { docker } from '../../runner/sandbox/docker/docker.ts';
import { connectEngine } from '../../runner/sandbox/docker/engine.ts';
import { proveDocker } from '../../runner/sandbox/docker/prove-docker.ts';
import { requirePrograms } from '../../runner/sandbox/require-programs.ts';
import { sandboxContract, startRunner } from '../runner/sandbox/contract.ts';
import { commandsOf, finish } from '../runner/sandbox/run.ts';
import { family } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { makeSluice, startSluice } from '../support/sluice.ts';
import { NO_ENGINE, startEngine } from './docker-engine.ts';

const TITLE = NO_ENGINE ? `%s Docker, skipped because ${NO_ENGINE}` : '%s Docker';

describe.skipIf(NO_ENGINE).each(['ordinary', 'rootless'])(TITLE, (kind) => {
  const isRootless = kind === 'rootless';
  const { socat } = requirePrograms('socat');
  let [dockerd, engine] = [null, null];
  const commands = commandsOf((...launch) => docker(engine, socat)(...launch));
  const { start, sh } = commands;
  const containers = () => engine.client.listContainers({ all: true });

  beforeAll(async () => {
    dockerd = await startEngine({ isRootless });
    process.env.DOCKER_HOST = dockerd.host;
    engine = await connectEngine(dockerd.socket);
    expect(engine.isRootless).toBe(isRootless);
  });
  afterAll(() => dockerd?.stop());

  /** A runner whose container is up until the runner dies. */
  async function busyRunner() {
    const runner = startRunner('docker', 'echo up; sleep 600');
    onTestFinished(() => runner.kill('SIGKILL'));
    await once(runner.stdout, 'data');
    return runner;
  }

  sandboxContract('docker', commands);

  test('no container is left, however its command ended', async () => {
    await sh('exit 1');
    await expect.poll(containers, { timeout: 10_000 }).toEqual([]);
  });

  test("a folder that holds the engine's socket is never mounted", () => {
    const readOnly = [{ source: dirname(dockerd.socket), target: '/given' }];
    expect(() => start(['true'], { readOnly })).toThrow("Docker's socket");
  });

  test('the image is made again after a prune', async () => {
    await engine.client.pruneImages({ filters: { dangling: ['false'] } });
    expect(await engine.client.listImages()).toEqual([]);
    expect((await sh('true')).code).toBe(0);
  });

  test("the next start removes a dead runner's container, and no other runner's", async () => {
    const runner = await busyRunner();
    await proveDocker();
    expect(await containers()).toHaveLength(1);

    // As after a loss of power, the watchdog has no chance to act.
    for (const { pid } of family(runner.pid).toReversed()) process.kill(pid, 'SIGKILL');
    await once(runner, 'exit');
    vi.stubEnv('SLUICE_HOME', scratch());
    await proveDocker();
    expect(await containers()).toHaveLength(1);

    vi.unstubAllEnvs();
    await proveDocker();
    expect(await containers()).toEqual([]);
  });

  test('where root has to run the command, tar still unpacks the files of another owner', async () => {
    const script = 'touch a && tar --owner 1234 -cf a.tar a && tar -xf a.tar';
    expect(await finish(start(['sh', '-c', script]))).toMatchObject({ code: 0, stderr: '' });
  });

  test('auto takes it when bubblewrap does not work, and doctor says what it enforces', async () => {
    const PATH = `${scratch({ bwrap: '#!/bin/sh\nexit 1' })}:${process.env.PATH}`;
    const { code, stdout } = await makeSluice({ env: { PATH } }).cli(['doctor']);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(
        /✓ sandbox +docker, proved by a probe\n✓ limits +memory .* by (the kernel|sampling)/,
      ),
    ]);
  });

  test('a whole task runs in it, from the CLI to a commit', async () => {
    const sluice = await startSluice({ config: { sandbox: 'docker' } });
    onTestFinished(() => sluice.stop());
    const repo = makeRepository(withChecks({ test: 'test -f /.dockerenv && git log --oneline' }));
    const task = await sluice.run(repo, 'ls /.dockerenv > a.txt', '--yes');
    expect(task).toMatchObject({ status: 'done', checks: [{ verdict: 'passed' }] });
    expect(repo.file(task.branch, 'a.txt')).toBe('/.dockerenv');
  });
});
