import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { AgentConfig } from '../../../runner/agents/config.ts';
import { guideTo, listAgents } from '../../../runner/agents/registry.ts';
import { parseYamlFile } from '../../../runner/config/yaml-file.ts';
import { scratch, writeFiles } from '../../support/scratch.ts';
import { configured, program } from './harness.ts';

const SCRIPT = '#!/bin/sh\n';
const listed = (agents) => listAgents(agents).map(({ info }) => `${info.name}:${info.kind}`);

afterEach(() => vi.unstubAllEnvs());

describe('the list of agents', () => {
  test('is empty when none is installed', () => {
    vi.stubEnv('PATH', scratch({ claude: 'not executable', 'codex/file': '' }));
    expect(listed({})).toEqual([]);
  });

  test('has the configured ones in file order, then the installed ones whose names are free', () => {
    vi.stubEnv('PATH', scratch({ claude: SCRIPT, codex: SCRIPT }));
    expect(listed({})).toEqual(['claude:claude', 'codex:codex']);
    expect(listed({ work: { kind: 'codex' }, claude: { kind: 'command', command: ['true'] } })).toEqual([
      'work:codex',
      'claude:command',
      'codex:codex',
    ]);
  });

  test('has a CLI in its usual place that is not on PATH', () => {
    writeFiles(homedir(), { '.local/bin/codex': SCRIPT });
    onTestFinished(() => rmSync(join(homedir(), '.local'), { recursive: true }));
    expect(listed({})).toEqual(['codex:codex']);
  });
});

test('a kind that is not installed says how to get it', () => {
  expect(guideTo('gemini')).toEqual({
    title: 'Gemini CLI',
    install: 'npm install --global @google/gemini-cli@latest',
    signIn: 'Set GEMINI_API_KEY.',
    isInstalled: false,
  });
});

test.each([
  [{ kind: 'claude' }, 'The agent needs the program claude, which is missing.'],
  [{ kind: 'codex', path: '/opt/gone/codex' }, 'the program /opt/gone/codex'],
  [{ kind: 'command', command: ['my-agent'] }, 'the program my-agent'],
  [{ kind: 'command', command: ['true'], read: ['/opt/gone'] }, 'needs /opt/gone'],
  [
    { kind: 'command', command: ['true'], baseUrl: 'http://127.0.0.1:9', apiKeyEnv: 'MY_KEY' },
    'MY_KEY is not set',
  ],
])('%j is not ready', async (config, message) => {
  await expect(configured(config).ready()).rejects.toThrow(message);
});

test.each([
  ['claude', {}, 'ANTHROPIC_API_KEY is not set'],
  ['codex', {}, 'OPENAI_API_KEY is not set'],
  ['claude', { apiKeyEnv: 'WORK_KEY' }, 'WORK_KEY is not set'],
  ['codex', { apiKeyEnv: 'WORK_KEY' }, 'WORK_KEY is not set'],
])('%s with %j names the missing variable', async (kind, config, message) => {
  await expect(configured({ kind, path: program(''), ...config }).ready()).rejects.toMatchObject({
    failure: { code: 'agent.not_signed_in', message: expect.stringContaining(message) },
  });
});

test.each([
  [
    'kind: cursor',
    'line 1: kind: this version of Sluice drives claude, codex, gemini, opencode, qwen, copilot,',
  ],
  ['kind: claude\napiKey: sk-1', 'line 2: Unrecognized key: "apiKey"'],
  ['kind: claude\napiKeyEnv: sk-ant-1', "line 2: apiKeyEnv: expected a variable's name, never its value"],
  ['kind: codex\npath: bin/codex', 'line 2: path: expected an absolute path'],
  ['kind: codex\nbaseUrl: example.com', 'line 2: baseUrl: expected an http or https address'],
  ['kind: command\ncommand: my-agent --headless', 'line 2: command: expected a list'],
  ['kind: command\ncommand: []', 'line 2: command: expected a list'],
  ['kind: command\ncommand: [a]\napiKeyEnv: KEY', 'line 3: apiKeyEnv: needs a baseUrl'],
])('the entry %j is refused', (yaml, message) => {
  expect(() => parseYamlFile('runner.yaml', Buffer.from(yaml), AgentConfig)).toThrow(message);
});
