import type { Summary } from '../../../core/engine/view.ts';
import type { Notice } from '../../../core/protocol/push.ts';
import { allows } from '../../../core/protocol/runner-access.ts';
import { database } from '../../../worker/db/database.ts';
import { listRunners } from '../../../worker/db/runners.ts';
import { type Device, listDevices } from '../../../worker/db/subscriptions.ts';
import type { Env } from '../../../worker/env.ts';
import type { Store } from '../../store.ts';
import { taskObject } from '../../stubs.ts';
import { heldUntil, momentOf, noticeOf, type Presence, topicFor } from './rules.ts';
import type { Sender } from './sender.ts';

/** In place of a device, until it is known who should hear. */
const UNADDRESSED = '';
/** The free plan lets one invocation make 50 requests, those to D1 included. */
const AT_ONCE = 12;
const RETRY_AFTER_MS = [2000, 30_000, 300_000, 3_600_000];

interface Row {
  task: string;
  device: string;
  /** When the task came to stand so. */
  at: number;
  attempts: number;
  notice: string;
}

/** An outbox of notices. A row stays until a push service has taken it, or the task has moved on. */
export class Notifier {
  readonly #store: Store;
  readonly #env: Env;
  readonly #sender: Sender;
  readonly #pagesOf: (personId: string) => Presence[];

  constructor(store: Store, env: Env, sender: Sender, pagesOf: (personId: string) => Presence[]) {
    this.#store = store;
    this.#env = env;
    this.#sender = sender;
    this.#pagesOf = pagesOf;
  }

  /** Summaries are repeated, so only a change counts. */
  hear(summary: Summary): void {
    const [{ id }, moment, now] = [summary, momentOf(summary), this.#store.now()];
    const changed = this.#store.query(
      'UPDATE tasks SET moment = ?1 WHERE id = ?2 AND moment <> ?1 RETURNING 1',
      moment,
      id,
    );
    if (changed.length === 0) return;
    this.forget(id);
    if (moment && !summary.archived)
      this.#add({
        task: id,
        device: UNADDRESSED,
        at: now,
        attempts: 0,
        notice: JSON.stringify(noticeOf(summary)),
      });
  }

  forget(task: string): void {
    this.#store.query('DELETE FROM notices WHERE task = ?', task);
  }

  nextDue(): number {
    return (
      this.#store.query<{ due: number | null }>('SELECT min(due) AS due FROM notices')[0]?.due ?? Infinity
    );
  }

  async sendDue(): Promise<void> {
    if (this.nextDue() > this.#store.now()) return;
    const unaddressed = this.#takeDue('=');
    const devices = await listDevices(database(this.#env));
    await Promise.all(unaddressed.map((row) => this.#address(row, devices)));
    await Promise.all(this.#takeDue('<>').map((row) => this.#send(row, devices)));
  }

  /** Each is set for its next try before this one, so that no failure can lose it or repeat it without end. */
  #takeDue(comparison: '=' | '<>'): Row[] {
    const now = this.#store.now();
    const rows = this.#store.query<Row>(
      `SELECT * FROM notices WHERE due <= ? AND device ${comparison} ? ORDER BY at LIMIT ?`,
      now,
      UNADDRESSED,
      AT_ONCE,
    );
    for (const row of rows) {
      const pause = RETRY_AFTER_MS[row.attempts];
      if (pause) this.#postpone(row, now + pause, row.attempts + 1);
      else this.#remove(row);
    }
    return rows;
  }

  async #address(row: Row, devices: Device[]): Promise<void> {
    const concerned = devices.length > 0 ? await this.#concerned(row.task, devices) : [];
    if (this.#remove(row))
      for (const { tokenId } of concerned) this.#add({ ...row, device: tokenId, attempts: 0 });
  }

  async #concerned(task: string, devices: Device[]): Promise<Device[]> {
    const [concern, runners] = await Promise.all([
      taskObject(this.#env, task).concern(),
      listRunners(database(this.#env)),
    ]);
    const runner = runners.find(({ id }) => id === concern?.summary.runner);
    return devices.filter((device) => {
      const topic =
        concern &&
        topicFor(concern, device, runner !== undefined && allows(runner, device.personId, 'review'));
      return topic && device.topics.includes(topic);
    });
  }

  async #send(row: Row, devices: Device[]): Promise<void> {
    const device = devices.find(({ tokenId }) => tokenId === row.device);
    const due = device && heldUntil(row.at, this.#pagesOf(device.personId));
    if (!device || !due) return void this.#remove(row);
    if (due > this.#store.now()) return this.#postpone(row, due, row.attempts);

    const { fate, why } = await this.#sender.send(device, JSON.parse(row.notice) as Notice);
    if (fate === 'later' || fate === 'refused') console.warn(`A push service did not take a notice: ${why}`);
    if (fate !== 'later') this.#remove(row);
  }

  #add({ task, device, at, attempts, notice }: Row): void {
    this.#store.query(
      'INSERT INTO notices VALUES (?1, ?2, ?3, ?3, ?4, ?5)',
      task,
      device,
      at,
      attempts,
      notice,
    );
  }

  #postpone({ task, device, at }: Row, due: number, attempts: number): void {
    this.#store.query(
      'UPDATE notices SET due = ?, attempts = ? WHERE task = ? AND device = ? AND at = ?',
      due,
      attempts,
      task,
      device,
      at,
    );
  }

  /** False if the task has moved on meanwhile. */
  #remove({ task, device, at }: Row): boolean {
    return (
      this.#store.query(
        'DELETE FROM notices WHERE task = ? AND device = ? AND at = ? RETURNING 1',
        task,
        device,
        at,
      ).length > 0
    );
  }
}
