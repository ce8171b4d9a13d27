import { queryOptions } from '@tanstack/react-query';
import type { PushSettings, Topic } from '../../core/protocol/push.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { get, post, remove } from '../api/http.ts';
import { registerServiceWorker } from './register.ts';

async function pushManager(): Promise<PushManager> {
  await registerServiceWorker();
  return (await navigator.serviceWorker.ready).pushManager;
}

/** `topics` is null unless the browser and Sluice hold the same subscription. Either can lose its half. */
export const pushQuery = queryOptions({
  queryKey: ['push'],
  queryFn: async () => {
    const [{ publicKey, subscribed }, held] = await Promise.all([
      get<PushSettings>('/api/push'),
      pushManager().then((manager) => manager.getSubscription()),
    ]);
    return {
      publicKey,
      topics: subscribed && subscribed.endpoint === held?.endpoint ? subscribed.topics : null,
    };
  },
});

export async function turnOn(publicKey: string): Promise<void> {
  // First, because Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== 'granted') fail('push.blocked');
  const manager = await pushManager();
  // One that is left over may be dead, or bound to another key.
  await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager
    .subscribe({ userVisibleOnly: true, applicationServerKey: publicKey })
    .catch((error: Error) => fail('push.undelivered', error.message));
  await post('/api/push', subscription.toJSON());
}

export async function chooseTopics(topics: Topic[]): Promise<void> {
  const subscription = (await (await pushManager()).getSubscription()) ?? fail('push.off');
  await post('/api/push', { ...subscription.toJSON(), topics });
}

export async function turnOff(): Promise<void> {
  await remove('/api/push');
  await (await (await pushManager()).getSubscription())?.unsubscribe();
}
