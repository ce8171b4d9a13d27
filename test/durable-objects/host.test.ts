import { expect, test } from 'vitest';
import { catalog } from '../../core/workflows/catalog.ts';
import { storeOf } from '../../durable-objects/store.ts';
import { TaskHost } from '../../durable-objects/tasks/host.ts';
import { Storage } from '../simulation/platform/storage.ts';
import { SPEC } from '../support/engine.ts';

test('the alarm lists the newest version, also while an older one is still on its way', async () => {
  const [leaving, arrival] = [Promise.withResolvers(), Promise.withResolvers()];
  const listed = [];
  const host = new TaskHost(storeOf({ storage: new Storage() }), catalog, {
    deliver: async () => {},
    showState: () => {},
    publish(summary) {
      listed.push(summary.version);
      leaving.resolve();
      return arrival.promise;
    },
  });
  const first = host.handle({ type: 'create', spec: SPEC });
  await leaving.promise;
  const second = host.handle({ type: 'tick' }, 'changes only the version');

  const woken = host.wake();
  arrival.resolve();
  await woken;
  expect(listed).toEqual([first.version, second.version]);
});
