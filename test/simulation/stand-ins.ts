import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from './platform/socket.ts';
import { Disk } from './runner/disk.ts';
import type { World } from './world.ts';

let active: World | undefined;

// A file call goes to the disk of the runner whose turn it is.
for (const name of Object.getOwnPropertyNames(Disk.prototype).filter((method) => method.endsWith('Sync'))) {
  const real = fs[name];
  fs[name] = (...values) => {
    const disk = active?.scheduler.current?.disk;
    return disk ? disk[name](...values) : real(...values);
  };
}
syncBuiltinESMExports();

/** Puts the world's clock and Cloudflare's globals in place of Node's, until the result is disposed of. */
export function standIn(world: World): Disposable {
  const { scheduler } = world;
  const undo = new DisposableStack();
  const replace = (owner, name, value) => {
    const real = owner[name];
    owner[name] = value;
    undo.defer(() => {
      owner[name] = real;
    });
  };

  replace(Date, 'now', () => scheduler.now);
  replace(globalThis, 'setTimeout', (action, ms) => scheduler.after(ms, action, scheduler.current));
  replace(globalThis, 'clearTimeout', (timer) => timer?.cancel());
  replace(console, 'error', (error) => world.report(error));
  replace(globalThis, 'WebSocketPair', WebSocketPair);
  replace(globalThis, 'WebSocketRequestResponsePair', Object);
  replace(globalThis, 'Response', UpgradeResponse);

  active = world;
  undo.defer(() => {
    active = undefined;
  });
  return undo;
}

/** The client's end is only handed on, so one object serves as both. */
class WebSocketPair {
  0 = new Socket();
  1 = this[0];
}

/** Node's own `Response` refuses the status 101. */
class UpgradeResponse {
  constructor(_body, init) {
    Object.assign(this, init);
  }
}
