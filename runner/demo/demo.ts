import { existsSync, mkdirSync, realpathSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { QueryResult } from '../../core/protocol/queries.ts';
import type { Agent } from '../agents/agent.ts';
import { commandAgent } from '../agents/command.ts';
import { CommandSettings } from '../agents/settings.ts';
import { allow } from '../config/allowed.ts';
import { Git } from '../git/git.ts';
import { inHome } from '../home.ts';
import { inPackage } from '../package-root.ts';
import { writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import { REQUEST, SAMPLE_FILES } from './sample.ts';

export const DEMO_REPO = join('demo', 'bill-splitter');
const NAME = 'demo';

export function demoAgent(): Agent {
  const settings = CommandSettings.parse({
    command: [process.execPath, inPackage('dist', 'demo-agent.cjs')],
  });
  const agent = commandAgent(NAME, { kind: 'command', ...settings });
  return { ...agent, info: { ...agent.info, scripted: true } };
}

export async function prepareDemo(): Promise<QueryResult<'demo@1'>> {
  const path = inHome(DEMO_REPO);
  if (!existsSync(path)) await createSample(path);
  const repo = realpathSync(path);
  allow(repo);

  // Once a demo has been merged, the script would find its work done, so each starts from the first commit.
  const git = Git.asUser(repo);
  const [first, tip] = await Promise.all([
    git.text(['rev-list', '--max-parents=0', 'main']),
    git.text(['rev-parse', 'main']),
  ]);
  return { repo, base: first === tip ? 'main' : first, request: REQUEST, agent: NAME };
}

async function createSample(path: string): Promise<void> {
  using scratch = scratchFolder();
  const folder = join(scratch.path, 'sample');
  for (const [name, content] of Object.entries(SAMPLE_FILES)) writeWhole(join(folder, name), content);

  const git = Git.isolated('.git').with({}, '-C', folder);
  await git.bytes(['init', '--initial-branch=main', '--template=']);
  // Its own identity, so that the demo works before git has been set up.
  const settings = {
    'user.name': 'Sluice demo',
    'user.email': 'demo@example.com',
    'commit.gpgSign': 'false',
  };
  for (const [key, value] of Object.entries(settings)) await git.bytes(['config', key, value]);
  await git.bytes(['add', '.']);
  await git.bytes(['commit', '-m', 'Add up a bill']);

  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) renameSync(folder, path);
}
