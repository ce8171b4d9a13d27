import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { openFrontDoor } from '../../runner/service/front-door.ts';
import { serve } from './network/servers.ts';

test('a sender who leaves before the answer does not bring the door down', async () => {
  const worker = await serve((request, response) => request.url === '/slow' || response.end('ok'));
  const door = await openFrontDoor([0], 'instance');
  door.leadTo(worker.port);
  const ask = async () => (await fetch(`http://127.0.0.1:${door.port}/`)).text();

  const sender = connect(door.port, '127.0.0.1');
  sender.write('GET /slow HTTP/1.1\r\nhost: a\r\n\r\n');
  const [, late] = await once(worker.server, 'request');
  await once(sender.end().resume(), 'close');
  await ask();
  late.end('late');
  expect(await ask()).toBe('ok');
});
