import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inHome } from '../home.ts';
import { contains } from '../sandbox/paths.ts';
import { digest } from '../support/digest.ts';
import { makePrivateFolder, namesIn, readJson, writeWhole } from '../support/files.ts';
import { log } from '../support/log.ts';
import { scratchFolder } from '../support/scratch.ts';
import { discard } from '../support/trash.ts';
import type { Agent } from './agent.ts';
import { copyTo, plainFiles } from './folder/plain-files.ts';

const MAX_BYTES = 200_000_000;
const MAX_FILES = 5000;
const KEPT_MS = 30 * 24 * 60 * 60_000;
/** The agent names the id, and it becomes an argument. */
const ID = /^\w[\w.-]{0,199}$/;

interface About {
  id: string;
  agent: string;
  /** The tree that the run left. */
  tree: string;
  /** Set if that step finished and changed nothing, so that its retry starts from the same tree. */
  idleStep?: string;
  at: number;
}

interface Start {
  task: string;
  agent: string;
  /** The same for each attempt at a step. */
  step: string;
  tree: string;
}

const folderOf = (task: string) => inHome('conversations', digest(task));

/** The conversation with which an agent arrived at a tree. It is kept outside the sandbox, and never changed. */
export class Conversation implements Disposable {
  readonly #start: Start;
  #current: { id: string; files: string } | undefined;
  #drafts: ReturnType<typeof scratchFolder> | undefined;

  constructor(start: Start) {
    this.#start = start;
    const folder = folderOf(start.task);
    const [latest] = namesIn(folder)
      .flatMap((name) => {
        const about = readJson<About>(join(folder, name, 'about.json'));
        return about ? [{ ...about, files: join(folder, name, 'files') }] : [];
      })
      .filter(
        ({ agent, tree, idleStep }) =>
          agent === start.agent && tree === start.tree && idleStep !== start.step,
      )
      .sort((a, b) => b.at - a.at);
    this.#current = latest;
  }

  get id(): string | undefined {
    return this.#current?.id;
  }

  async restoreTo(folder: string): Promise<void> {
    if (this.#current) await copyFiles(this.#current.files, [''], folder);
  }

  /** Copies `paths` out of a CLI's folder, once the CLI has stopped. */
  async takeFrom(folder: string, paths: string[], id: string): Promise<void> {
    if (!ID.test(id)) return;
    this.#drafts ??= scratchFolder();
    const files = makePrivateFolder(join(this.#drafts.path, randomUUID()));
    try {
      await copyFiles(folder, paths, files);
      this.#current = { id, files };
    } catch (error) {
      log.warn({ err: error }, 'could not keep a conversation');
    }
  }

  /** Files it under the tree that the run left, for the next run that starts there. */
  keep(tree: string, { finished }: { finished: boolean }): void {
    if (!this.#current || !this.#drafts || !contains(this.#drafts.path, this.#current.files)) return;
    const { task, agent, step, tree: startTree } = this.#start;
    const folder = makePrivateFolder(join(folderOf(task), randomUUID()));
    const { id, files } = this.#current;
    this.#current = { id, files: join(folder, 'files') };
    renameSync(files, this.#current.files);
    const idleStep = finished && tree === startTree ? step : undefined;
    writeWhole(
      join(folder, 'about.json'),
      JSON.stringify({ id, agent, tree, idleStep, at: Date.now() } satisfies About),
    );
  }

  [Symbol.dispose](): void {
    this.#drafts?.[Symbol.dispose]();
  }
}

/** `work` names an attempt at a step, such as `t0-s1_2`. */
export function conversationAt(
  tree: string,
  { info }: Agent,
  job: { task: string; work: string },
): Conversation {
  const step = job.work.replace(/_\d+$/, '');
  return new Conversation({ task: job.task, agent: `${info.kind} ${info.name}`, step, tree });
}

async function copyFiles(from: string, paths: string[], to: string): Promise<void> {
  const isWanted = (path: string) =>
    paths.some((each) => !each || contains(each, path) || contains(path, each));
  let [bytes, count] = [0, 0];
  for await (const { path, size } of plainFiles(from, isWanted)) {
    bytes += size;
    if (bytes > MAX_BYTES || ++count > MAX_FILES) throw new Error('It is too large.');
    await copyTo(join(from, path), join(to, path));
  }
}

export function forgetConversations(task: string): void {
  if (existsSync(folderOf(task))) discard(folderOf(task));
}

export function sweepConversations(): void {
  for (const folder of namesIn(inHome('conversations')).map((name) => inHome('conversations', name))) {
    if (statSync(folder).mtimeMs < Date.now() - KEPT_MS) discard(folder);
  }
}
