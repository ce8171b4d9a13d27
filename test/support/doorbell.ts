import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';

/** Lets a test hold an agent at a point of its script, without a sleep. */
export async function startDoorbell() {
  const rings = new EventEmitter();
  const waiting = [];
  const server = createServer((_, response) => {
    waiting.push(response);
    rings.emit('ring');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  return {
    /** The runner's settings that let an agent reach it. */
    config: { network: { allow: [address] } },
    /** The shell line that rings, and waits to be let in. */
    ring: `node -e 'fetch("http://${address}/").then((response) => response.text())'`,
    /** Resolves, once an agent has rung, with the function that lets it go on. */
    async rung() {
      if (waiting.length === 0) await once(rings, 'ring');
      const response = waiting.shift();
      return () => response.end();
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
