import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { acp } from '../../../runner/agents/acp/acp.ts';
import { clis } from '../../../runner/agents/clis.ts';
import { inPackage } from '../../../runner/package-root.ts';
import installed from '../../real/package.json' with { type: 'json' };

const TABLE = /^\| `kind` \| Agent \|.*\n(\|.*\n)*/m;
const yes = (value) => (value ? 'yes' : '');

function tried(kind, cli) {
  if (kind === 'acp') return 'with Copilot CLI';
  return (!cli.isPreset && installed.devDependencies[cli.package]) || '**untried**';
}

function table() {
  const all = { ...clis, acp: acp({ command: ['agent'], sessions: '.agent' }) };
  const rows = Object.entries(all).map(([kind, cli]) => {
    const { steering, resume, vision, effort } = cli.capabilities;
    const flags = [steering, resume, vision, effort, cli.layout.plugins].map(yes);
    return [`\`${kind}\``, cli.title, ...flags, cli.oldest ?? '', tried(kind, cli)];
  });
  const head = ['`kind`', 'Agent', 'Steering', 'Resume', 'Vision', 'Effort', 'Plugins', 'Oldest', 'Tried'];
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

test('the table in docs/agents.md is that of the adapters. VITEST_RECORD=1 rewrites it', () => {
  const path = inPackage('docs/agents.md');
  if (process.env.VITEST_RECORD) writeFileSync(path, readFileSync(path, 'utf8').replace(TABLE, table));
  expect(TABLE.exec(readFileSync(path, 'utf8'))?.[0]).toBe(table());
});
