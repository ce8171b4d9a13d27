import { DurableObject } from 'cloudflare:workers';
import type { Summary } from '../../core/engine/view.ts';
import type { InboxFrame } from '../../core/protocol/api.ts';
import type { Visibility } from '../../core/protocol/push.ts';
import { failureOf } from '../../core/protocol/reasons.ts';
import type { Envelope } from '../../core/protocol/receipt.ts';
import type { Result } from '../../core/protocol/result.ts';
import { database } from '../../worker/db/database.ts';
import type { Device } from '../../worker/db/subscriptions.ts';
import { deleteSummary, SUMMARIES_PER_WRITE, saveSummaries } from '../../worker/db/summaries.ts';
import type { Env } from '../../worker/env.ts';
import { withUrl } from '../../worker/urls.ts';
import { Alarm } from '../alarm.ts';
import { acceptSocket, closeSockets, openSockets, PERSON_HEADER, tokenOf } from '../sockets.ts';
import { migrate, storeOf } from '../store.ts';
import { taskObject } from '../stubs.ts';
import { Followers } from './followers.ts';
import { Notifier } from './push/notifier.ts';
import type { Presence } from './push/rules.ts';
import { type Delivery, Sender } from './push/sender.ts';
import { sign } from './signing.ts';
import { Watches } from './watches.ts';

const migrations = [
  [
    // Objects cannot be listed, so this is what D1's summaries are rebuilt from.
    'CREATE TABLE tasks (id TEXT PRIMARY KEY) WITHOUT ROWID',
    'CREATE TABLE unsaved (id TEXT PRIMARY KEY, version INTEGER NOT NULL, summary TEXT NOT NULL) WITHOUT ROWID',
    'CREATE TABLE watches (token TEXT, task TEXT, sockets INTEGER NOT NULL, PRIMARY KEY (token, task)) WITHOUT ROWID',
  ],
  // So that a late summary, or a repeated request to create it, cannot bring a deleted task back.
  ['CREATE TABLE deleted (id TEXT PRIMARY KEY) WITHOUT ROWID'],
  ['ALTER TABLE watches ADD COLUMN expires_at INTEGER'],
  ['CREATE TABLE followers (leader TEXT, follower TEXT, PRIMARY KEY (leader, follower)) WITHOUT ROWID'],
  [
    `ALTER TABLE tasks ADD COLUMN moment TEXT NOT NULL DEFAULT ''`,
    `CREATE TABLE notices (
      task TEXT, device TEXT, at INTEGER NOT NULL, due INTEGER NOT NULL, attempts INTEGER NOT NULL, notice TEXT NOT NULL,
      PRIMARY KEY (task, device)
    ) WITHOUT ROWID`,
  ],
];

const SAVE_AFTER_MS = 2000;

/** What a socket of the inbox remembers while the object sleeps. */
interface Page extends Presence {
  origin: string;
  person: string | null;
}

function pageOf(socket: WebSocket): Page {
  return socket.deserializeAttachment();
}

/** What spans tasks: the live inbox, notifications, and summaries on their way to D1. */
export class WorkspaceObject extends DurableObject<Env> {
  readonly #store = storeOf(this.ctx);
  readonly #alarm = new Alarm(this.#store);
  readonly #followers = new Followers(this.#store, this.env);
  readonly #watches = new Watches(this.#store);
  readonly #sender = new Sender(this.env, this.ctx.storage.kv);
  readonly #notifier = new Notifier(this.#store, this.env, this.#sender, (person) =>
    openSockets(this.ctx)
      .map(pageOf)
      .filter((page) => page.person === person),
  );

  #writing: Promise<unknown> = Promise.resolve();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(this.#store, migrations);
  }

  wasDeleted(id: string): boolean {
    return this.#store.query('SELECT 1 FROM deleted WHERE id = ?', id).length > 0;
  }

  async publish(summary: Summary): Promise<void> {
    if (this.wasDeleted(summary.id)) return;
    this.#store.query('INSERT OR IGNORE INTO tasks (id) VALUES (?)', summary.id);
    this.#notifier.hear(summary);
    this.#store.query(
      `INSERT INTO unsaved VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET version = excluded.version, summary = excluded.summary WHERE excluded.version > version`,
      summary.id,
      summary.version,
      JSON.stringify(summary),
    );
    this.#alarm.ringBy(Date.now() + SAVE_AFTER_MS);
    this.#broadcast((origin) => ({ type: 'summary', task: withUrl(summary, origin) }));
    if (summary.status === 'done') await this.#followers.tell(summary.id);
  }

  follow(leader: string, follower: string): Promise<void> {
    return this.#followers.add(leader, follower);
  }

  sign(payload: string): Promise<Result<Envelope>> {
    return sign(this.env, this.ctx.storage.kv, payload).then(
      (value) => ({ ok: true, value }),
      (error) => ({ ok: false, failure: failureOf(error) }),
    );
  }

  async pushKey(): Promise<string> {
    return (await this.#sender.keys()).publicKey;
  }

  tryPush(device: Device): Promise<Delivery> {
    return this.#sender.send(device, {
      title: 'Notifications work',
      body: 'Sluice can reach this device.',
      path: '/',
    });
  }

  runnersChanged(): void {
    this.#broadcast(() => ({ type: 'runners' }));
  }

  async unlist(id: string): Promise<void> {
    this.#store.query('INSERT OR IGNORE INTO deleted VALUES (?)', id);
    this.#store.query('DELETE FROM tasks WHERE id = ?', id);
    this.#store.query('DELETE FROM unsaved WHERE id = ?', id);
    this.#notifier.forget(id);
    await this.#inTurn(() => deleteSummary(database(this.env), id));
    this.#broadcast(() => ({ type: 'deleted', id }));
    await this.#followers.tell(id);
  }

  /** Writes waiting summaries to D1. A list calls this first, so that it is never behind. */
  save(): Promise<void> {
    return this.#inTurn(async () => {
      const summaries = this.#store
        .query<{ summary: string }>('SELECT summary FROM unsaved LIMIT ?', SUMMARIES_PER_WRITE)
        .map((row): Summary => JSON.parse(row.summary));
      if (summaries.length === 0) return;

      // Set first, so that the rest, or all of them if D1 fails, are tried again.
      this.#alarm.ringBy(Date.now() + SAVE_AFTER_MS);
      await saveSummaries(database(this.env), summaries);
      for (const { id, version } of summaries) {
        this.#store.query('DELETE FROM unsaved WHERE id = ? AND version = ?', id, version);
      }
    });
  }

  /** Writes the summaries of the next tasks past `after` anew, from the tasks themselves. */
  rebuild(after: string, count: number): Promise<string[]> {
    return this.#inTurn(async () => {
      const rows = this.#store.query<{ id: string }>(
        'SELECT id FROM tasks WHERE id > ? ORDER BY id LIMIT ?',
        after,
        count,
      );
      const summaries = await Promise.all(rows.map(({ id }) => taskObject(this.env, id).summary()));
      await saveSummaries(
        database(this.env),
        summaries.flatMap((summary) => summary ?? []),
      );
      return rows.map(({ id }) => id);
    });
  }

  watch(token: string, task: string, expiresAt: number | null): void {
    this.#watches.add(token, task, expiresAt);
    if (expiresAt) this.#arm();
  }

  unwatch(token: string, task: string): void {
    this.#watches.remove(token, task);
  }

  async disconnect(token: string): Promise<void> {
    closeSockets(this.ctx, token);
    await Promise.all(this.#watches.take(token).map((task) => taskObject(this.env, task).disconnect(token)));
  }

  override fetch(request: Request): Response {
    const { socket, response } = acceptSocket(this.ctx, tokenOf(request));
    const [{ origin }, person] = [new URL(request.url), request.headers.get(PERSON_HEADER)];
    socket.serializeAttachment({ origin, person, isVisible: false, lastVisibleAt: 0 } satisfies Page);
    return response;
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    const isVisible = message === ('visible' satisfies Visibility);
    socket.serializeAttachment({
      ...pageOf(socket),
      isVisible,
      ...(isVisible && { lastVisibleAt: Date.now() }),
    });
  }

  override webSocketClose(): void {}

  override async alarm(): Promise<void> {
    this.#alarm.rang();
    try {
      await Promise.all([
        this.save(),
        this.#notifier.sendDue(),
        ...this.#watches.expiredTokens().map((token) => this.disconnect(token)),
      ]);
    } finally {
      this.#arm();
    }
  }

  /** Names every deadline, because an object that has just woken does not know what its alarm was set for. */
  #arm(): void {
    const soon = Date.now() + SAVE_AFTER_MS;
    const hasUnsaved = this.#store.query('SELECT 1 FROM unsaved LIMIT 1').length > 0;
    // No sooner, or overdue notices would ring it without pause while D1 is down.
    const noticesDue = Math.max(soon, this.#notifier.nextDue());
    this.#alarm.ringBy(Math.min(hasUnsaved ? soon : Infinity, noticesDue, this.#watches.nextExpiry()));
  }

  /** One write to D1 at a time, so that an older one never brings a deleted task back. */
  #inTurn<T>(write: () => Promise<T>): Promise<T> {
    const result = this.#writing.then(write);
    this.#writing = result.catch(() => {});
    return result;
  }

  #broadcast(frameFor: (origin: string) => InboxFrame): void {
    for (const socket of openSockets(this.ctx)) socket.send(JSON.stringify(frameFor(pageOf(socket).origin)));
  }
}
