import http, { type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { ApiError } from '../../core/protocol/api.ts';
import { fail, SluiceError } from '../../core/protocol/reasons.ts';
import { readServiceRecord, type ServiceRecord } from '../service/record.ts';
import { type Login, readLogin } from './login.ts';

/** With a `port`, the local service, which is reached on loopback whatever its `url`. */
type Address = Login & { port?: number };

/** How long a command waits for a service that is restarting. */
const GAP_MS = 60_000;
const RETRY_MS = 100;
/** No route takes this long, so the connection is dead. */
const SILENCE_MS = 90_000;
/** A remote one cannot be seen to be restarting, so a request to it is tried only a few times. */
const REMOTE = { gapMs: 2500, retryMs: 1000 };

/** The API, over `node:http` because loading `fetch` would triple a command's time. */
export class Client {
  #address: Address;

  constructor(address: Address) {
    this.#address = address;
  }

  get url(): string {
    return this.#address.url;
  }

  get #isLocal(): boolean {
    return this.#address.port !== undefined;
  }

  /** Where connections go. */
  get endpoint(): string {
    return this.#isLocal ? loopback(Number(this.#address.port)) : this.url;
  }

  /** The host is the one that people use, so that the links that come back are theirs. */
  get headers(): Record<string, string> {
    return { host: new URL(this.url).host, authorization: `Bearer ${this.#address.token}` };
  }

  async get<T>(path: string): Promise<T> {
    return JSON.parse(await this.send('GET', path));
  }

  async post<T>(path: string, body: object = {}): Promise<T> {
    return JSON.parse(await this.send('POST', path, body));
  }

  /** Sends again while the service restarts. The key makes that safe for a request that had already landed. */
  async send(method: string, path: string, body?: object): Promise<string> {
    const key = `${Date.now()}-${Math.random()}`;
    const headers = body && { 'content-type': 'application/json', 'idempotency-key': key };
    return this.throughGaps({ whileDown: false }, async () => {
      const answer = await exchange(this.endpoint + path, method, { ...this.headers, ...headers }, body);
      if (answer.status === 200) return answer.text;
      throw new SluiceError((JSON.parse(answer.text) as ApiError).error);
    });
  }

  /** Repeats `action` while the connection fails. Unless `whileDown`, only as long as `sluice up` itself lives. */
  async throughGaps<T>({ whileDown }: { whileDown: boolean }, action: () => Promise<T>): Promise<T> {
    if (!this.#isLocal) return this.#throughOutage(whileDown ? GAP_MS : REMOTE.gapMs, action);
    for (const deadline = Date.now() + GAP_MS; ; await delay(RETRY_MS)) {
      try {
        return await action();
      } catch (error) {
        const record = readServiceRecord();
        const isNewStart = record !== undefined && record.token !== this.#address.token;
        const isGap = !(error instanceof SluiceError) || error.failure.code === 'service.down';
        if (!isGap && !(isNewStart && error.failure.code === 'auth.required')) throw error;
        if (!record || Date.now() > deadline || !(whileDown || isAlive(record.pid))) fail('service.down');
        this.#address = record;
      }
    }
  }

  async #throughOutage<T>(patienceMs: number, action: () => Promise<T>): Promise<T> {
    for (const deadline = Date.now() + patienceMs; ; await delay(REMOTE.retryMs)) {
      try {
        return await action();
      } catch (error) {
        const code = error instanceof SluiceError ? error.failure.code : 'service.down';
        if (code === 'auth.required') fail('login.ended', this.url);
        if (code !== 'service.down') throw error;
        if (Date.now() > deadline) fail('service.unreachable', this.url, (error as Error).message);
      }
    }
  }
}

function loopback(port: number): string {
  return `http://127.0.0.1:${port}`;
}

async function exchange(
  url: string,
  method: string,
  headers: Record<string, string>,
  body?: object,
): Promise<{ status: number | undefined; text: string }> {
  const { request } = url.startsWith('https:') ? await import('node:https') : http;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(url, { method, headers, timeout: SILENCE_MS }, resolve);
    sending
      .on('timeout', () => sending.destroy(new Error('It did not answer.')))
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
  return { status: response.statusCode, text: await text(response) };
}

export function isAlive(pid: number | null): boolean {
  try {
    return pid !== null && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The record of the local service, if that very service answers. A pid or a port alone may be another's by now. */
export async function findService(): Promise<ServiceRecord | undefined> {
  const record = readServiceRecord();
  if (!record) return undefined;
  // A part that has just died is back within moments, as long as its supervisor lives.
  for (let tries = 0; tries < 30 && isAlive(record.pid); tries++) {
    const answer = await exchange(`${loopback(record.port)}/local/service`, 'GET', {}).catch(() =>
      delay(RETRY_MS),
    );
    if (answer) return answer.text.includes(record.instance) ? record : undefined;
  }
  return undefined;
}

export async function connectLocally(): Promise<Client> {
  return new Client((await findService()) ?? fail('service.down'));
}

/** A client of the control plane that the person has logged in to, and otherwise of the local service. */
export async function connect(): Promise<Client> {
  const login = readLogin();
  return login ? new Client(login) : connectLocally();
}

export function taskPath(id: string, ...rest: string[]): string {
  return ['/api/tasks', encodeURIComponent(id), ...rest].join('/');
}
