import { once } from 'node:events';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

const VIEWERS = 100;
const FLOOD_LINES = 80_000;
const TRICKLE_LINES = 1000;

const FLOOD = `seq -f %079.0f ${FLOOD_LINES}`;
const TRICKLE = `node -e 'let left = ${TRICKLE_LINES}
const timer = setInterval(() => { console.log(Date.now()); if (--left === 0) clearInterval(timer) }, 10)'`;

/** Runs a script once every viewer is there. A viewer hears its output, and returns true when it has had all. */
async function watch(sluice, doorbell, script, makeViewer) {
  const { id } = await sluice.run(makeRepository({}), `${doorbell.ring}\n${script}`, '--detach');
  const start = await doorbell.rung();
  const sockets = Array.from({ length: VIEWERS }, () => sluice.socket(`/api/tasks/${id}/socket?after=0`));
  const finished = sockets.map((socket) => {
    const hear = makeViewer();
    const { promise, resolve, reject } = Promise.withResolvers();
    socket.on('close', () => reject(new Error('A viewer was cut off.')));
    socket.on('message', (data) => {
      const { chunk, task } = JSON.parse(data);
      if (task?.status === 'failed')
        reject(new Error('The task ended, and a viewer lacks some of its output.'));
      for (const { type, text } of chunk?.entries ?? []) if (type === 'output' && hear(text)) resolve();
    });
    return promise;
  });
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  const startedAt = performance.now();
  start();
  await Promise.all(finished);
  for (const socket of sockets) socket.terminate();
  return performance.now() - startedAt;
}

function flood(sluice, doorbell) {
  const expected = Array.from({ length: FLOOD_LINES }, (_, n) => `${String(n + 1).padStart(79, '0')}\n`).join(
    '',
  );
  return watch(sluice, doorbell, FLOOD, () => {
    let heard = 0;
    return (text) => {
      heard += expected.slice(heard, heard + text.length) === text ? text.length : Infinity;
      return heard === expected.length;
    };
  });
}

async function trickle(sluice, doorbell) {
  const delays = [];
  await watch(sluice, doorbell, TRICKLE, () => {
    let heard = 0;
    return (text) => {
      const printedAt = text.trim().split('\n');
      delays.push(...printedAt.map((at) => Date.now() - Number(at)));
      heard += printedAt.length;
      return heard === TRICKLE_LINES;
    };
  });
  return delays.sort((a, b) => a - b)[Math.floor(delays.length * 0.99)];
}

/** From an agent in its sandbox to a hundred sockets. A lost or repeated line fails the run. */
export async function liveOutput() {
  const doorbell = await startDoorbell();
  const sluice = await startSluice({ config: doorbell.config });
  try {
    return [
      {
        work: '80,000 lines to 100 viewers, none lost',
        unit: 'ms',
        ours: await flood(sluice, doorbell),
        peer: 'at 8,000 lines/s',
        theirs: FLOOD_LINES / 8,
        target: 1,
      },
      {
        work: 'Delay to 100 viewers at 100 lines/s, p99',
        unit: 'ms',
        ours: await trickle(sluice, doorbell),
        peer: 'the budget',
        theirs: 150,
        target: 1,
      },
    ];
  } finally {
    doorbell.close();
    await sluice.stop();
  }
}
