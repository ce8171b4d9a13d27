import ReconnectingSocket from 'partysocket/ws';
import { useEffect, useEffectEvent } from 'react';
import type { Visibility } from '../../core/protocol/push.ts';
import { markLost } from './connection.ts';

const PING_EVERY_MS = 20_000;
const PONG_WITHIN_MS = 5000;

interface Subscription<Frame> {
  /** Asked again at each connection, so that it can say where to go on from. */
  path(): string;
  /** Whether to tell the control plane when the page is in sight, which holds notifications back. */
  showsPresence?: boolean;
  onFrame(frame: Frame): void;
  onOpen?(): void;
  onClose?(): void;
}

function subscribe<Frame>({
  path,
  showsPresence,
  onFrame,
  onOpen,
  onClose,
}: Subscription<Frame>): () => void {
  const socket = new ReconnectingSocket(() => location.origin.replace(/^http/, 'ws') + path(), null, {
    minReconnectionDelay: 500,
    maxReconnectionDelay: 5000,
    connectionTimeout: 10_000,
    maxEnqueuedMessages: 0,
  });
  let deadline: number | undefined;

  function stopWaiting(): void {
    clearTimeout(deadline);
    deadline = undefined;
  }

  // A socket that died while the device slept still claims to be open. Only silence gives it away.
  function ping(): void {
    if (socket.send('ping')) deadline ??= setTimeout(() => socket.reconnect(), PONG_WITHIN_MS);
  }

  function showPresence(): void {
    if (showsPresence) socket.send(document.visibilityState satisfies Visibility);
  }

  const listening = new AbortController();
  const { signal } = listening;
  socket.onopen = () => {
    markLost(socket, false);
    showPresence();
    onOpen?.();
  };
  socket.onclose = () => {
    stopWaiting();
    markLost(socket, true);
    onClose?.();
  };
  socket.onmessage = ({ data }) => {
    stopWaiting();
    if (data === 'pong') return;
    onFrame(JSON.parse(data));
    if (!document.hidden) showPresence();
  };
  for (const tell of [ping, showPresence]) document.addEventListener('visibilitychange', tell, { signal });
  for (const change of ['online', 'offline']) addEventListener(change, () => socket.reconnect(), { signal });
  const heartbeat = setInterval(ping, PING_EVERY_MS);

  return () => {
    listening.abort();
    clearInterval(heartbeat);
    stopWaiting();
    socket.onclose = null;
    socket.close();
    markLost(socket, false);
  };
}

/** Holds one socket open, through lost connections, for as long as the component is mounted. */
export function useSocket<Frame>(subscription: Subscription<Frame>): void {
  const path = useEffectEvent(subscription.path);
  const onFrame = useEffectEvent(subscription.onFrame);
  const onOpen = useEffectEvent(() => subscription.onOpen?.());
  const onClose = useEffectEvent(() => subscription.onClose?.());
  const { showsPresence } = subscription;
  useEffect(() => subscribe({ path, showsPresence, onFrame, onOpen, onClose }), [showsPresence]);
}
