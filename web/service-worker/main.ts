import type { Notice } from '../../core/protocol/push.ts';
import { offlinePage } from './offline.ts';

declare const self: ServiceWorkerGlobalScope;

/** From here up, a tunnel or a proxy answers for a Sluice that it cannot reach. */
const BAD_GATEWAY = 502;

self.addEventListener('install', () => self.skipWaiting());
self.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([self.clients.claim(), self.registration.navigationPreload.enable()])),
);

// Only the opening of a page is answered here. A request to the API is never held or repeated.
self.addEventListener('fetch', (event) => {
  if (event.request.mode === 'navigate') event.respondWith(open(event).catch(offlinePage));
});

async function open({ preloadResponse, request }: FetchEvent): Promise<Response> {
  const response: Response = (await preloadResponse) ?? (await fetch(request));
  return response.status >= BAD_GATEWAY ? offlinePage() : response;
}

self.addEventListener('push', (event) => {
  if (!event.data) return;
  const { title, body, path }: Notice = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      tag: path,
      // Otherwise a notice that takes an older one's place comes in silence.
      renotify: true,
      icon: '/icons/192.png',
      badge: '/icons/badge.png',
    } as NotificationOptions),
  );
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.tag, self.origin).href));
});

async function show(url: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: 'window' });
  const there = windows.find((window) => window.url === url);
  if (there) return there.focus();
  const [latest] = windows;
  return latest ? Promise.all([latest.focus(), latest.navigate(url)]) : self.clients.openWindow(url);
}

// A browser may replace a subscription while no page is open.
self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(resubscribe(event)));

async function resubscribe({ newSubscription, oldSubscription }: PushSubscriptionChangeEvent): Promise<void> {
  const subscription =
    newSubscription ?? (await self.registration.pushManager.subscribe(oldSubscription?.options));
  await fetch('/api/push', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(subscription),
  });
}
