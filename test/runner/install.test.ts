import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { BIN, makeSluice, startSluice } from '../support/sluice.ts';

const AWKWARD = String.raw`it's 100%h "$HOME" <&> \n`;
const KEY = 'sk-from-the-shell';

/** A machine whose service manager only notes what it is asked, and whose agent only its shell's PATH finds. */
function makeMachine({ manager = 'systemctl', answer = 'exit 0', nodeOptions = [] } = {}) {
  const tools = scratch({
    [`bin/${manager}`]: `#!/bin/sh\necho "$@" >> "$HOME/asked"\n${answer}`,
    'bin/my-agent': '#!/bin/sh\necho found > found.txt',
  });
  const HOME = scratch({ '.gitconfig': readFileSync(join(homedir(), '.gitconfig')) });
  const SLUICE_HOME = join(HOME, AWKWARD);
  const PATH = `${join(tools, 'bin')}:${process.env.PATH}`;
  mkdirSync(SLUICE_HOME);
  const env = { HOME, SLUICE_HOME, PATH, ANTHROPIC_API_KEY: KEY };
  const write = (name, content) => writeFileSync(join(SLUICE_HOME, name), content);
  return {
    ...makeSluice({ env, command: [process.execPath, ...nodeOptions, BIN] }),
    env,
    write,
    pretendPaired: () => write('pairing.json', '{ "url": "https://sluice.example.com", "token": "" }'),
    asked: () => readFileSync(join(HOME, 'asked'), 'utf8').trimEnd().split('\n'),
  };
}

/** A unit's command line and environment, by the rules of systemd.syntax(7), for no specifier or variable. */
function readUnit(unit) {
  const words = (line) =>
    line
      .match(/"(\\.|[^"\\])*"/g)
      .map((word) => JSON.parse(word).replace(/%(.)/g, (_, c) => (c === '%' ? c : '')));
  const setting = (name) => unit.match(new RegExp(`(?<=^${name}=).*`, 'gm')).flatMap(words);
  return {
    command: setting('ExecStart').map((word) => word.replaceAll('$$', '$')),
    env: Object.fromEntries(setting('Environment').map((pair) => pair.split(/=(.*)/))),
  };
}

test("the unit's own command line and environment run a task, and end for good on revoking", async () => {
  const sluice = await startSluice();
  onTestFinished(() => sluice.stop());
  const [machine, repo] = [makeMachine(), makeRepository({})];
  const pairing = machine.launch(['runner', 'pair', sluice.url, '--name', 'desk']);
  const paired = once(pairing, 'exit');
  const [, code] = String(await once(pairing.stderr, 'data')).match(/code is (\S+)\./);
  await sluice.cli(['runner', 'confirm', code]);
  await paired;
  await machine.cli(['allow', repo.path]);
  const mine = { kind: 'command', command: ['my-agent'], baseUrl: sluice.url, apiKeyEnv: 'MY_KEY' };
  machine.write('runner.yaml', JSON.stringify({ agents: { mine } }));
  machine.write('runner.env', 'MY_KEY=from-the-file\n');

  expect((await machine.cli(['runner', 'install'])).stdout).toContain('loginctl enable-linger');
  expect(machine.asked().slice(1)).toEqual([
    '--user daemon-reload',
    '--user enable sluice-runner.service',
    '--user restart sluice-runner.service',
  ]);
  const file = join(machine.env.HOME, '.config/systemd/user/sluice-runner.service');
  const unit = readFileSync(file, 'utf8');
  expect(unit).not.toContain(KEY);

  const { command, env } = readUnit(unit);
  const runner = spawn(command[0], command.slice(1), { cwd: '/', env: { HOME: machine.env.HOME, ...env } });
  onTestFinished(() => runner.kill());
  await once(runner.stdout, 'data');
  const task = await sluice.run(repo, '', '--runner', 'desk', '--agent', 'mine');
  expect(task).toMatchObject({ waitingFor: 'approval' });
  expect((await sluice.cli(['diff', task.id])).stdout).toContain('+found');

  const [[exitCode]] = await Promise.all([once(runner, 'exit'), sluice.cli(['runner', 'revoke', 'desk'])]);
  expect(unit).toContain(`\nRestartPreventExitStatus=${exitCode}\n`);

  expect(await machine.json('runner', 'install', '--remove')).toEqual({ removed: file });
  expect([machine.asked().at(-1), existsSync(file)]).toEqual([
    '--user disable --now sluice-runner.service',
    false,
  ]);
  expect(await machine.json('runner', 'install', '--remove')).toEqual({ removed: null });
});

test('on macOS it is a launchd agent, for which only a refusal passes as success', async () => {
  const asMac = [
    '--import',
    'data:text/javascript,Object.defineProperty(process,"platform",{value:"darwin"})',
  ];
  const machine = makeMachine({ manager: 'launchctl', nodeOptions: asMac });
  machine.pretendPaired();
  const { installed } = await machine.json('runner', 'install');
  expect(installed).toBe(join(machine.env.HOME, 'Library/LaunchAgents/sluice.runner.plist'));
  expect(machine.asked().at(-1)).toBe(`bootstrap gui/${process.getuid()} ${installed}`);

  const plist = readFileSync(installed, 'utf8');
  expect(plist).not.toContain(KEY);
  expect(plist).toContain(`<string>${machine.env.SLUICE_HOME.replace('<&>', '&lt;&amp;&gt;')}</string>`);
  const [shell, ...wrapper] = plist.match(/(?<=^ +<string>).*(?=<\/string>)/gm).slice(0, 4);
  const succeeds = (code) => spawnSync(shell, [...wrapper, 'sh', '-c', `exit ${code}`]).status === 0;
  expect([0, 1, 2].map(succeeds)).toEqual([true, false, true]);
});

test('it needs a pairing and a service manager, and says what to do without', async () => {
  const machine = makeMachine({ answer: 'echo Failed to connect to bus >&2; exit 1' });
  expect((await machine.json('runner', 'install')).error.code).toBe('runner.unpaired');
  machine.pretendPaired();
  for (const env of [{}, { PATH: process.env.PATH }]) {
    const { code, stderr } = await machine.cli(['runner', 'install'], { env });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/no systemd.*Run `sluice runner start`/)]);
  }
  expect(existsSync(join(machine.env.HOME, '.config'))).toBe(false);
});
