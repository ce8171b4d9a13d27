import { buildPushPayload } from '@block65/webcrypto-web-push';
import type { Notice } from '../../../core/protocol/push.ts';
import { database } from '../../../worker/db/database.ts';
import { type Device, deleteSubscription, subscriptionOf } from '../../../worker/db/subscriptions.ts';
import type { Env } from '../../../worker/env.ts';
import { hashSecret } from '../../../worker/ids.ts';
import { privateKey } from '../keys.ts';

const KEY = {
  name: 'pushKey',
  purpose: 'the key that signs notifications',
  algorithm: { name: 'ECDSA', namedCurve: 'P-256' },
};
const UNCOMPRESSED_POINT = 4;
const BASE64URL = { alphabet: 'base64url', omitPadding: true } as const;
const KEPT_SECONDS = 24 * 3600;
const TIMEOUT_MS = 10_000;

/** After `later` it is worth another try. After `gone` the subscription has been dropped. */
export interface Delivery {
  fate: 'taken' | 'later' | 'refused' | 'gone';
  why?: string;
}

function fateOf(status: number): Delivery['fate'] {
  if (status < 300) return 'taken';
  if (status === 404 || status === 410) return 'gone';
  return status === 429 || status >= 500 ? 'later' : 'refused';
}

/** Encrypts a notice for one device, and hands it to that device's push service. */
export class Sender {
  readonly #env: Env;
  readonly #kv: SyncKvStorage;

  constructor(env: Env, kv: SyncKvStorage) {
    this.#env = env;
    this.#kv = kv;
  }

  async keys(): Promise<{ publicKey: string; privateKey: string }> {
    const { x = '', y = '', d = '' } = await privateKey(this.#env, this.#kv, KEY);
    const point = [x, y].flatMap((half) => [...Uint8Array.fromBase64(half, BASE64URL)]);
    return { publicKey: Uint8Array.of(UNCOMPRESSED_POINT, ...point).toBase64(BASE64URL), privateKey: d };
  }

  async send(device: Device, notice: Notice): Promise<Delivery> {
    let status: number;
    try {
      status = await this.#post(device, notice);
    } catch (error) {
      return { fate: 'later', why: (error as Error).message };
    }
    const fate = fateOf(status);
    if (fate === 'gone') await deleteSubscription(database(this.#env), device);
    return { fate, why: `status ${status}` };
  }

  async #post(device: Device, notice: Notice): Promise<number> {
    const subscription = { ...(await subscriptionOf(this.#env, device)), expirationTime: null };
    // The service may contact this about the sender, and takes only an https: or a mailto: address.
    const subject = device.origin.startsWith('https:') ? device.origin : 'mailto:sluice@example.com';
    // A device that is out of reach then gets only the latest notice of a task.
    const topic = (await hashSecret(notice.path)).slice(0, 32);
    const request = await buildPushPayload(
      { data: notice, options: { ttl: KEPT_SECONDS, urgency: 'high', topic } },
      subscription,
      { subject, ...(await this.keys()) },
    );
    // A redirect could lead to an address that was never checked.
    const response = await fetch(subscription.endpoint, {
      ...request,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.status;
  }
}
