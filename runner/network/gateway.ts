import type { IncomingMessage } from 'node:http';
import type { Mount } from '../sandbox/sandbox.ts';

/** The port on which a sandbox finds its gateway, on its own private loopback. */
export const GATEWAY_PORT = 3128;

/** A request to this address inside the sandbox goes to the job's model. */
export const MODEL_URL = `http://127.0.0.1:${GATEWAY_PORT}/model`;

export interface ModelRoute {
  /** What follows `MODEL_URL` is appended to this. */
  upstream: string;
  /**
   * Whether a request is inference. Any other is refused, so the key is good for nothing else.
   * `path` is what follows `MODEL_URL`, without the query.
   */
  allows(method: string, path: string): boolean;
  /** The headers that replace whatever credentials the sandbox sent. Called for each request. */
  credentials(): Promise<Record<string, string>>;
  /** Changes a request's JSON body, for a provider that would refuse it as it is. */
  rewrite?(body: Record<string, unknown>): Record<string, unknown>;
  /** It is paid by a plan, not by the token. */
  subscription?: boolean;
  watch?(path: string, request: IncomingMessage): CallWatcher | undefined;
}

export interface CallWatcher {
  answered(answer: IncomingMessage): void;
  failed(error: Error): void;
}

export interface GatewayRules {
  /** Downloads from the package registries that the owner's tools are configured for. */
  registries: boolean;
  /** Hosts that the owner named in `runner.yaml`. */
  allow: string[];
  model?: ModelRoute;
}

/** A port on the sandbox's own loopback, and the unix socket that it leads to. */
export interface Relay {
  port: number;
  socket: string;
}

/** One job's proxy. It runs in the runner, outside the sandbox. */
export interface Gateway {
  /** The unix socket that the sandbox relays `GATEWAY_PORT` to. */
  socket: string;
  /** Registries and allowed services on the runner's loopback. Tools reach those without a proxy. */
  loopback: Relay[];
  /** Variables and files that point the sandbox's tools at it. They hold no secret. */
  env: Record<string, string>;
  readOnly: Mount[];
  /** The hosts that it has refused so far. */
  refused(): string[];
  close(): Promise<void>;
}
