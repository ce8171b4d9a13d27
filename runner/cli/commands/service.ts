import { setTimeout as delay } from 'node:timers/promises';
import { readServiceRecord } from '../../service/record.ts';
import { connectOrStart } from '../autostart.ts';
import { openInBrowser, signInLink } from '../browser.ts';
import { findService, isAlive } from '../client.ts';
import type { Output } from '../follow.ts';
import { print, printJson } from '../terminal.ts';

const STOP_MS = 10_000;

export async function down({ json }: Output): Promise<void> {
  const service = await findService();
  if (service?.pid) {
    process.kill(service.pid, 'SIGTERM');
    const deadline = Date.now() + STOP_MS;
    while (isAlive(service.pid) && readServiceRecord()?.pid === service.pid && Date.now() < deadline)
      await delay(10);
  }
  if (json) printJson({ stopped: service !== undefined });
  else
    print(
      service ? 'Sluice has stopped. Unfinished tasks go on when it next starts.' : 'Sluice is not running.',
    );
}

export async function open({ json }: Output): Promise<void> {
  const url = await signInLink(await connectOrStart());
  if (json) return printJson({ url });
  print(`Sign in with this one-time link: ${url}`);
  openInBrowser(url);
}
