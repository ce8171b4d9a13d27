import ReconnectingWebSocket from 'partysocket/ws';
import WebSocket from 'ws';
import { ControlFrame, HEARTBEAT, REVOKED } from '../../core/protocol/frames.ts';
import { sweepConversations } from '../agents/conversation.ts';
import { sweepAttachments } from '../attachments/store.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { sweepRepositories } from '../git/repository.ts';
import { inHome } from '../home.ts';
import { jobHandlers } from '../jobs/handlers.ts';
import { refreshExchangeRates } from '../metering/refresh.ts';
import { LOOPBACK_NAMES } from '../network/urls.ts';
import { sweepUploads } from '../projects/uploads.ts';
import { queryHandlers } from '../queries/handlers.ts';
import { log } from '../support/log.ts';
import { emptyTrash } from '../support/trash.ts';
import { Daemon } from './daemon.ts';
import { download } from './download.ts';
import type { Pairing } from './pairing.ts';

const SWEEP_EVERY_MS = 6 * 60 * 60_000;

function tidyUp(): void {
  sweepRepositories();
  sweepConversations();
  sweepAttachments();
  sweepUploads();
  // Only an owner who has asked for another currency has the runner call anyone.
  const refresh = async () => readRunnerConfig().currency !== 'USD' && refreshExchangeRates();
  refresh().catch((error) => log.warn({ err: error }, 'could not refresh the exchange rates'));
}

/** Runs the runner over one outgoing socket, which it opens again whenever it is lost. */
export function connect({ url, token }: Pairing, events: { onWelcome(): void; onRevoked(): void }): void {
  emptyTrash();
  tidyUp();
  setInterval(tidyUp, SWEEP_EVERY_MS);

  // Compressing takes several trips through the thread pool for each frame, which pays only over a network.
  const perMessageDeflate = !LOOPBACK_NAMES.includes(new URL(url).hostname);
  class SignedSocket extends WebSocket {
    constructor(address: string) {
      super(address, { headers: { authorization: `Bearer ${token}` }, perMessageDeflate });
      // The wrapper stops listening before it closes a socket, and `ws` throws if nobody hears an error.
      this.on('error', () => {});
      this.on('unexpected-response', (_, response) => {
        if (response.statusCode === 401) revoked();
        this.terminate();
      });
    }
  }
  const socket = new ReconnectingWebSocket(`${url.replace(/^http/, 'ws')}/api/runner/socket`, [], {
    WebSocket: SignedSocket,
    maxEnqueuedMessages: 0,
    minReconnectionDelay: 100,
    maxReconnectionDelay: 1000,
  });
  function revoked(): void {
    socket.close();
    events.onRevoked();
  }
  const daemon = new Daemon({
    journalFolder: inHome('journals'),
    jobHandlers,
    queryHandlers,
    send: (frame) => socket.send(JSON.stringify(frame)),
    download: (task, document, signal) => download({ url, token }, task, document, signal),
    warn: (message) => log.warn(message),
  });

  let heard = true;
  setInterval(() => {
    if (heard) socket.send(HEARTBEAT.ping);
    else socket.reconnect();
    heard = !heard;
  }, HEARTBEAT.everyMs);

  socket.addEventListener('open', () => daemon.connected());
  socket.addEventListener('close', ({ code }) => code === REVOKED.code && revoked());
  socket.addEventListener('message', ({ data }) => {
    heard = true;
    if (data === HEARTBEAT.pong) return;
    try {
      const frame = ControlFrame.parse(JSON.parse(data));
      daemon.receive(frame);
      if (frame.type === 'welcome') events.onWelcome();
    } catch (error) {
      log.error({ err: error }, 'could not handle a frame');
    }
  });
}
