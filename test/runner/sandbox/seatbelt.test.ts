import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MODEL_URL } from '../../../runner/network/gateway.ts';
import { mavenRegistries } from '../../../runner/network/mirrors/maven.ts';
import { openGateway } from '../../../runner/network/open-gateway.ts';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';
import { proveSeatbelt } from '../../../runner/sandbox/seatbelt/prove-seatbelt.ts';
import { seatbelt } from '../../../runner/sandbox/seatbelt/seatbelt.ts';
import { scratch } from '../../support/scratch.ts';
import { sandboxContract } from './contract.ts';
import { wrapForLinux } from './library-on-linux.ts';
import { commandsOf, finish } from './run.ts';

const commands = commandsOf((...launch) => seatbelt(wrapForLinux)(...launch));
const { sh, start } = commands;

sandboxContract('seatbelt', commands);

test("the library leaves no placeholder file in a worktree, which lies below the runner's folder", async () => {
  const [data, before] = [scratch({ 'work/a': '' }), process.cwd()];
  const path = join(data, 'work');
  process.chdir(data);
  onTestFinished(() => process.chdir(before));
  const { stdout } = await sh('ls -A; mkdir .vscode; echo x >.gitmodules', {
    worktree: { path, writable: true },
  });
  expect([stdout, readdirSync(path).sort()]).toEqual(['a\n', ['.gitmodules', '.vscode', 'a']]);
});

test('a variable that names a fixed path gets the real one, and an argument does not', async () => {
  const [home, source] = [scratch({ a: 'a' }), scratch({ b: 'b' })];
  const env = { A: `${INSIDE.home}/a`, B: `${INSIDE.history}/b` };
  const confinement = { home, env, readOnly: [{ source, target: INSIDE.history }] };
  expect((await sh(`cat $A $B; echo ${INSIDE.home}`, confinement)).stdout).toBe(`ab${INSIDE.home}\n`);
});

test("each command finds its own gateway, by variable, by argument and in the gateway's files", async () => {
  async function ask(name) {
    const socket = join(scratch(), 'gateway.sock');
    const server = createServer((connection) => connection.end(name));
    await once(server.listen(socket), 'listening');
    onTestFinished(() => server.close());
    const { host } = new URL(MODEL_URL);
    const readOnly = [{ source: scratch({ address: host }), target: '/sluice/gateway' }];
    const gateway = { socket, loopback: [], env: { PROXY: host, FILE: '/sluice/gateway/address' }, readOnly };
    return (await sh(`for at in $PROXY ${host} $(cat $FILE); do socat -u TCP4:$at -; done`, { gateway }))
      .stdout;
  }
  expect(await Promise.all([ask('a'), ask('b')])).toEqual(['aaa', 'bbb']);
});

test('a real gateway judges what comes through its port, which closes with the command', async () => {
  const gateway = await openGateway({ registries: true, allow: [] });
  onTestFinished(() => gateway.close());
  const script = `fs.readFileSync(process.env.NODE_EXTRA_CA_CERTS);
    fetch('${MODEL_URL}/a').then(({ status }) => console.log(status, process.env.HTTP_PROXY))`;
  const [status, proxy] = (await finish(start(['node', '-e', script], { gateway }))).stdout.split(/\s/);
  expect(status).toBe('403');
  await expect(fetch(proxy)).rejects.toThrow();
});

test('a list of paths is mended, and a real path that looks like a fixed one is left alone', async () => {
  const home = scratch();
  const env = { LIST: `${INSIDE.home}/bin:/Users/ann${INSIDE.home}:${INSIDE.home}work` };
  expect((await sh('echo $LIST', { home, env })).stdout).toBe(
    `${home}/bin:/Users/ann${INSIDE.home}:${INSIDE.home}work\n`,
  );
});

test("Maven's settings name the port of each command in turn", async () => {
  const gateway = await openGateway({ registries: false, allow: [] });
  onTestFinished(() => gateway.close());
  const confinement = { home: scratch(mavenRegistries().homeFiles), gateway };
  const script = 'grep -q "<port>$(basename $HTTP_PROXY | sed s/.*://)</port>" ~/.m2/settings.xml';
  expect([(await sh(script, confinement)).code, (await sh(script, confinement)).code]).toEqual([0, 0]);
});

test('its temporary folder goes, whatever the command did to it', async () => {
  const { stdout } = await sh('cd $TMPDIR; mkdir -p a/b; chmod 0 a; pwd');
  expect([stdout, existsSync(stdout.trim())]).toEqual([expect.stringContaining('/sluice-'), false]);
});

test('the probe passes the library, and refuses a sandbox that confines nothing', async () => {
  expect(await proveSeatbelt(wrapForLinux)).toMatchObject({ name: 'seatbelt', hasFixedPaths: false });
  await expect(proveSeatbelt(({ command }) => command.replace('exec ', ''))).rejects.toMatchObject({
    failure: { code: 'sandbox.unavailable', detail: expect.stringContaining('outside its folder') },
  });
});

test('without a namespace, as on macOS, children are killed and one that got away cannot hold the output', async () => {
  const bare = commandsOf(seatbelt(({ command }) => command.replace('exec ', '')));
  const script = `sleep 600 & echo $!; setsid sh -c 'echo $$; : >ready; exec sleep 600' &
    until [ -e ready ]; do :; done`;
  const [child, escaped] = (await bare.sh(script)).stdout.split('\n').map(Number);
  process.kill(escaped, 'SIGKILL');
  await expect.poll(() => existsSync(`/proc/${child}/cwd`)).toBe(false);
});
