import { DurableObject } from 'cloudflare:workers';
import { barredApprovers } from '../../core/engine/approvers.ts';
import type { Command } from '../../core/engine/decide.ts';
import { currentTree } from '../../core/engine/facts.ts';
import type { State } from '../../core/engine/state.ts';
import { type Summary, summarize, type View, view } from '../../core/engine/view.ts';
import type { Person, TranscriptPage } from '../../core/protocol/api.ts';
import { type Batch, documents } from '../../core/protocol/frames.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { attempt, type Result, unwrap } from '../../core/protocol/result.ts';
import type { Scope, SharedTask } from '../../core/protocol/shares.ts';
import type { Chunk, Matches } from '../../core/protocol/transcript.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import type { Env } from '../../worker/env.ts';
import { acceptSocket, closeSockets, openSockets, passOf, tokenOf } from '../sockets.ts';
import { storeOf } from '../store.ts';
import { nameOf, runnerObject, workspaceObject } from '../stubs.ts';
import type { Concern } from '../workspace/push/rules.ts';
import { readAdvice } from './advice.ts';
import { readDocument } from './documents.ts';
import { TaskHost } from './host.ts';
import { search } from './search.ts';
import { Lens } from './sharing/lens.ts';
import { type Viewer, Viewers } from './viewers.ts';

/** For whom the transcript is read. */
type Audience = 'team' | 'shared';

export class TaskObject extends DurableObject<Env> {
  readonly #store = storeOf(this.ctx);
  readonly #viewers = new Viewers(this.ctx, () => this.#lens());
  readonly #host: TaskHost = new TaskHost(this.#store, catalog, {
    deliver: (task, effect, finished) =>
      runnerObject(this.env, effect.runner).deliver(task, effect, finished),
    publish: (summary) => workspaceObject(this.env).publish(summary),
    unlist: (task) => workspaceObject(this.env).unlist(task),
    showState: (state) => this.#viewers.showTask(() => this.#view(state)),
    showChunk: (chunk) => this.#viewers.showChunk(chunk),
    report: console.error,
  });

  command(command: Command, key?: string): Result<View> {
    return attempt(() => {
      if (command.type !== 'create') this.#existing();
      return this.#view(this.#host.handle(command, key));
    });
  }

  /** With a `reader`, this counts as showing them the current tree. */
  read(reader?: Person): Result<View> {
    return attempt(() => {
      const state = this.#existing();
      const tree = currentTree(state);
      return this.#view(reader && tree ? this.#host.handle({ type: 'see', by: reader, tree }) : state);
    });
  }

  /** Serves only trees that the task has reached, because a diff's parts arrive before its outcome. */
  diff(wanted: string | undefined, reader?: Person): Result<string> {
    return attempt(() => {
      const state = this.#existing();
      const tree = wanted ?? currentTree(state);
      const checkpoint = state.work.findLast(({ facts }) => facts?.checkpoint?.tree === tree)?.facts
        ?.checkpoint;
      if (!checkpoint) return wanted ? fail('request.invalid', `the task never had the tree ${wanted}`) : '';
      if (reader) this.#host.handle({ type: 'see', by: reader, tree: checkpoint.tree });
      return readDocument(this.#store, documents.diff(checkpoint));
    });
  }

  transcript(
    { after = 0, before }: { after?: number; before?: number },
    audience: Audience = 'team',
  ): Result<TranscriptPage> {
    return attempt(() => {
      const shown = this.#chunksFor(audience);
      const page = this.#host.transcript.page(
        after,
        before ?? Infinity,
        before === undefined ? 'oldest' : 'newest',
      );
      return { ...page, chunks: page.chunks.map(shown) };
    });
  }

  /** A link searches what it may read, or its matches would spell out what was taken out. */
  search(query: string, audience: Audience = 'team'): Result<Matches> {
    return attempt(() => search(this.#host.transcript.all().map(this.#chunksFor(audience)), query));
  }

  shared(scope: Scope): Result<SharedTask> {
    return attempt(() => this.#lens().task(view(this.#existing()), scope));
  }

  sharedDiff(): Result<string> {
    return attempt(() => this.#lens().diff(unwrap(this.diff(undefined))));
  }

  /** What the task's own runner needs to rebuild a checkpoint that it does not have. */
  document(runner: string, name: string): Result<string> {
    return attempt(() => {
      const { spec, bundle } = this.#existing();
      if (spec.runner !== runner) fail('auth.forbidden', 'the task is on another runner');
      return readDocument(
        this.#store,
        name === documents.bundle() && bundle ? documents.bundle(bundle) : name,
      );
    });
  }

  summary(): Summary | null {
    const { state } = this.#host;
    return state && !state.deleted ? summarize(state) : null;
  }

  concern(): Concern | null {
    const { state } = this.#host;
    return (
      state && {
        summary: summarize(state),
        requester: state.spec.createdBy.id,
        barredApprovers: barredApprovers(state),
      }
    );
  }

  /** Waits until the lists have heard, so that the task is gone from them when this returns. */
  async remove(): Promise<Result<View>> {
    const result = this.command({ type: 'delete' });
    await this.#host.settled();
    if (result.ok) for (const socket of openSockets(this.ctx)) socket.close(4404, 'The task was deleted.');
    return result;
  }

  receive(runner: string, batch: Batch): Promise<void> {
    return this.#host.receive(runner, batch);
  }

  disconnect(token: string): void {
    closeSockets(this.ctx, token);
  }

  /** Nothing is awaited between the snapshot and the subscription, so nothing falls between them. */
  override fetch(request: Request): Response {
    const state = this.#host.state;
    if (!state || state.deleted) return new Response(null, { status: 404 });

    const { origin, searchParams } = new URL(request.url);
    const [after, pass] = [searchParams.get('after'), passOf(request)];
    const wantsChunks = after !== null && (pass?.transcript ?? true);
    const { socket, response } = acceptSocket(this.ctx, tokenOf(request));
    socket.serializeAttachment({ origin, wantsChunks, pass } satisfies Viewer);
    const missed = wantsChunks ? this.#host.transcript.page(Number(after), Infinity, 'newest').chunks : [];
    for (const chunk of missed) this.#viewers.showChunk(chunk, [socket]);
    this.#viewers.showTask(() => this.#view(state), [socket]);
    return response;
  }

  /** Viewers only listen. */
  override webSocketMessage(): void {}

  override async webSocketClose(socket: WebSocket): Promise<void> {
    const [token] = this.ctx.getTags(socket);
    if (token) await workspaceObject(this.env).unwatch(token, nameOf(this.ctx));
  }

  override alarm(): Promise<void> {
    return this.#host.wake();
  }

  #view(state: State): View {
    return view(state, (id) => readAdvice(this.#store, id));
  }

  #existing(): State {
    const { state } = this.#host;
    return state && !state.deleted ? state : fail('task.not_found', this.ctx.id.name);
  }

  #lens(): Lens {
    return new Lens(this.#host.state ?? this.#existing(), this.#host.transcript);
  }

  #chunksFor(audience: Audience): (chunk: Chunk) => Chunk {
    this.#existing();
    const lens = audience === 'shared' && this.#lens();
    return (chunk) => (lens ? lens.chunk(chunk) : chunk);
  }
}
