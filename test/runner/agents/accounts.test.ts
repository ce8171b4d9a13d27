import {
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { keychainItem } from '../../../runner/agents/accounts/keychain.ts';
import { openAccount } from '../../../runner/agents/cli-agent.ts';
import { clis } from '../../../runner/agents/clis.ts';
import { scratch } from '../../support/scratch.ts';
import { configured, program, runInSandbox } from './harness.ts';
import { accessToken, logins, signIn } from './logins.ts';

const HOUR_MS = 3_600_000;
const headersOf = async (kind) => (await openAccount(clis[kind], {})).headers();
const tokenOf = async (kind) => (await headersOf(kind)).authorization.replace('Bearer ', '');

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['claude', { ANTHROPIC_API_KEY: 'k' }, 'https://api.anthropic.com', { 'x-api-key': 'k' }],
  [
    'claude',
    { ANTHROPIC_AUTH_TOKEN: 't', ANTHROPIC_API_KEY: 'k', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' },
    'http://127.0.0.1:9',
    { authorization: 'Bearer t' },
  ],
  [
    'claude',
    { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: 'o' },
    'https://api.anthropic.com',
    { authorization: 'Bearer o' },
  ],
  ['codex', { OPENAI_API_KEY: 'k' }, 'https://api.openai.com/v1', { authorization: 'Bearer k' }],
  [
    'codex',
    { CODEX_API_KEY: 'c', OPENAI_API_KEY: 'k', OPENAI_BASE_URL: 'http://127.0.0.1:9' },
    'http://127.0.0.1:9',
    { authorization: 'Bearer c' },
  ],
])('%s honours %j', async (kind, variables, upstream, headers) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const account = await openAccount(clis[kind], {});
  expect([account.upstream, await account.headers()]).toEqual([upstream, headers]);
});

test('Codex prefers its login to OPENAI_API_KEY', async () => {
  await signIn('codex', { expiresIn: HOUR_MS });
  vi.stubEnv('OPENAI_API_KEY', 'k');
  expect((await openAccount(clis.codex, {})).upstream).toBe('https://chatgpt.com/backend-api/codex');
});

test('Codex uses a key that `codex login` saved', async () => {
  vi.stubEnv('CODEX_HOME', scratch({ 'auth.json': '{"auth_mode":"apikey","OPENAI_API_KEY":"saved"}' }));
  expect(await tokenOf('codex')).toBe('saved');
});

describe.each(['claude', 'codex'])('a %s login', (kind) => {
  function renewElsewhere(path) {
    const expiresAt = Date.now() + 2 * HOUR_MS;
    writeFileSync(path, JSON.stringify(logins[kind].content(accessToken(expiresAt), 'refresh-9', expiresAt)));
    return accessToken(expiresAt);
  }

  test('is used as it is while it is fresh, and read again for each request', async () => {
    const login = await signIn(kind, { expiresIn: HOUR_MS });
    const account = await openAccount(clis[kind], {});
    expect((await account.headers()).authorization).toBe(`Bearer ${login.oldToken}`);
    const token = renewElsewhere(login.path);
    expect((await account.headers()).authorization).toBe(`Bearer ${token}`);
    expect(login.renewals).toEqual([]);
  });

  test("is renewed once for parallel runs, and saved for the user's own CLI", async () => {
    const login = await signIn(kind, { expiresIn: 30_000 });
    const tokens = await Promise.all(Array.from({ length: 8 }, () => tokenOf(kind)));

    expect(new Set(tokens)).toEqual(new Set([login.newToken]));
    expect(login.renewals).toEqual([
      { grant_type: 'refresh_token', refresh_token: 'refresh-1', client_id: expect.any(String) },
    ]);
    expect(JSON.parse(readFileSync(login.path, 'utf8'))).toMatchObject(
      logins[kind].content(login.newToken, 'refresh-2', expect.closeTo(Date.now() + 8 * HOUR_MS, -5)),
    );
    expect(statSync(login.path).mode & 0o777).toBe(0o600);
    expect(readdirSync(dirname(login.path))).toHaveLength(1);
  });

  test('stays a link when it is one', async () => {
    const { path } = await signIn(kind, { expiresIn: -1 });
    const target = join(scratch(), 'login.json');
    renameSync(path, target);
    symlinkSync(target, path);
    await tokenOf(kind);
    expect(lstatSync(path).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toContain('refresh-2');
  });

  test('is not renewed where the new tokens could not be saved', async () => {
    const { path, renewals } = await signIn(kind, { expiresIn: -1 });
    // Permissions do not stop root, but a name that leaves no room for the draft's suffix does.
    const target = join(scratch(), 'x'.repeat(250));
    renameSync(path, target);
    symlinkSync(target, path);
    await expect(tokenOf(kind)).rejects.toThrow(`cannot write to ${path}`);
    expect(renewals).toEqual([]);
  });

  test("takes the tokens of the user's own CLI when that was quicker", async () => {
    let theirs = '';
    const login = await signIn(kind, {
      expiresIn: -1,
      answer() {
        theirs = renewElsewhere(login.path);
        return 401;
      },
    });
    expect(await tokenOf(kind)).toBe(theirs);
  });

  test('serves out its last minute while the token endpoint is down', async () => {
    const login = await signIn(kind, { expiresIn: 90_000, answer: () => 503 });
    expect(await tokenOf(kind)).toBe(login.oldToken);
  });

  test.each([
    [400, 'agent.not_signed_in'],
    [503, 'agent.failed'],
  ])('that has expired and gets %i stops the agent with %s, and shows no token', async (status, code) => {
    const login = await signIn(kind, { expiresIn: -1, answer: () => status });
    const endpoint = kind === 'claude' ? 'v1/messages' : 'responses';
    const path = program(
      `node -e "fetch('http://127.0.0.1:3128/model/${endpoint}', { method: 'POST' })"; sleep 600`,
    );
    const { failure } = await runInSandbox(configured({ kind, path, baseUrl: 'http://127.0.0.1:9' }));

    expect(failure).toMatchObject({ code, detail: expect.stringContaining(`answered ${status}`) });
    expect(JSON.stringify(failure)).not.toContain('refresh-1');
    expect(readFileSync(login.path, 'utf8')).toContain('refresh-1');
  });

  test('that is broken or gone is no login', async () => {
    const { path } = await signIn(kind, { expiresIn: HOUR_MS });
    const account = await openAccount(clis[kind], {});
    writeFileSync(path, '{"tokens":');
    await expect(openAccount(clis[kind], {})).rejects.toThrow('no working key or login');
    rmSync(path);
    await expect(account.headers()).rejects.toThrow(`${path} holds no login`);
  });
});

test('a Keychain item is written through standard input, unless it is too long for that', async () => {
  const folder = scratch({
    security: `#!/bin/sh
      cd "$(dirname "$0")"
      echo "$@" >> arguments
      if [ "$1" = -i ]; then read -r line; eval "set -- $line"; fi
      if [ "$1" = add-generic-password ]; then printf %s "$8" > "$6"; exit; fi
      [ -f "$5" ] && node -p 'Buffer.from(fs.readFileSync(0, "utf8"), "hex").toString()' < "$5"`,
  });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  const item = keychainItem('Claude Code-credentials', 'user');

  expect(await item.read()).toBeUndefined();
  await item.write('{"token":"short"}');
  expect(await item.read()).toBe('{"token":"short"}');
  expect(readFileSync(join(folder, 'arguments'), 'utf8')).not.toContain('-X');
  await item.write('x'.repeat(3000));
  expect(await item.read()).toHaveLength(3000);
  expect(readFileSync(join(folder, 'arguments'), 'utf8')).toContain('-X');
});
