import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { makeSluice } from './sluice.ts';

/** Another machine, paired through the CLI of its `owner`. `start` runs its runner. */
export async function pairMachine(sluice, name, config, owner = sluice) {
  const machine = makeSluice({ config });
  const pairing = machine.launch(['runner', 'pair', sluice.url, '--name', name]);
  const paired = once(pairing, 'exit');
  const [code] = String((await once(pairing.stderr, 'data'))[0]).match(/\w{4}-\w{4}/);
  const { id } = await owner.json('runner', 'confirm', code.toLowerCase());
  await paired;

  return Object.assign(machine, {
    id,
    async start() {
      machine.process = machine.launch(['runner', 'start']);
      machine.exited = once(machine.process, 'exit');
      await once(machine.process.stdout, 'data');
      return machine;
    },
    stop() {
      machine.process?.kill();
      return machine.exited;
    },
  });
}

/** A paired runner's bare socket, for a test that plays the runner itself. */
export async function pairSocket(sluice, name, knows, owner = sluice) {
  const token = randomUUID();
  const hash = createHash('sha256').update(token).digest('hex');
  const { code } = await (await sluice.api('/api/pairings', { body: { name, hash } })).json();
  const { id } = await owner.json('runner', 'confirm', code);
  return { id, token, ...(await greet(sluice, token, knows)) };
}

export async function greet(sluice, token, knows, holds = []) {
  const socket = sluice.socket('/api/runner/socket', token);
  const frames = [];
  socket.on('message', (data) => frames.push(JSON.parse(data)));
  const send = (frame) => socket.send(JSON.stringify(frame));
  async function next(type) {
    while (!frames.some((frame) => frame.type === type)) await once(socket, 'message');
    return frames.splice(
      frames.findIndex((frame) => frame.type === type),
      1,
    )[0];
  }

  await once(socket, 'open');
  send({ type: 'hello', knows, holds });
  await next('welcome');
  return { socket, send, next, frames };
}
