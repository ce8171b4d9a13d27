import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { listAgents } from '../agents/registry.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Git } from '../git/git.ts';
import { inHome } from '../home.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { findGpu, gpuProblem } from '../sandbox/gpu.ts';
import { describeLimits } from '../sandbox/limits.ts';
import { explain } from '../support/explain.ts';
import { loadRunnerEnv } from './runner-env.ts';

export interface Finding {
  name: string;
  ok: boolean;
  text: string;
  detail?: string;
}

async function examine(name: string, probe: () => Promise<string>, subject = ''): Promise<Finding> {
  try {
    return { name, ok: true, text: await probe() };
  } catch (error) {
    const { message, next, detail } = explain(error);
    return { name, ok: false, text: `${subject}${message} ${next}`, detail };
  }
}

async function gitVersion(): Promise<string> {
  const output = await Git.asUser('/')
    .text(['version'])
    .catch(() => fail('git.missing'));
  const [version = '', major, minor] = output.match(/(\d+)\.(\d+)\S*/) ?? [];
  // `merge-tree --write-tree` came with 2.38.
  return Number(major) > 2 || Number(minor) >= 38
    ? version
    : `${version}; merging a base that moved needs 2.38`;
}

async function dataFolder(): Promise<string> {
  let folder = inHome();
  while (!existsSync(folder)) folder = dirname(folder);
  accessSync(folder, constants.W_OK);
  return inHome();
}

async function sandbox(): Promise<Finding[]> {
  const config = readRunnerConfig();
  const chosen = chooseSandbox(config);
  const proof = await examine('sandbox', async () => `${(await chosen).name}, proved by a probe`);
  if (!proof.ok) return [proof];
  return [
    proof,
    { name: 'limits', ok: true, text: describeLimits(config.limits, (await chosen).enforcement) },
    ...(config.gpu ? [gpu()] : []),
  ];
}

function gpu(): Finding {
  const found = findGpu();
  const problem = gpuProblem(found);
  const text = problem ?? `passes ${found.devices.map(({ target }) => target).join(', ')}`;
  return { name: 'gpu', ok: problem === null, text };
}

async function agents(): Promise<Finding[]> {
  const found = listAgents(readRunnerConfig().agents);
  if (found.length === 0) return [await examine('agent', () => fail('agent.none'))];
  return Promise.all(
    found.map(({ info, ready }) =>
      examine('agent', () => ready().then(() => `${info.name} (${info.kind})`), `${info.name}: `),
    ),
  );
}

async function examineMachine(): Promise<Finding[]> {
  loadRunnerEnv();
  const basics = await Promise.all([
    examine('node', async () => process.versions.node),
    examine('git', gitVersion),
    examine('data', dataFolder),
  ]);
  const settings = await examine('settings', async () => readRunnerConfig() && inHome('runner.yaml'));
  if (!settings.ok) return [...basics, settings];
  return [...basics, ...(await sandbox()), ...(await agents())];
}

void examineMachine().then((findings) => console.log(JSON.stringify(findings)));
