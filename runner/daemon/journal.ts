import {
  appendFileSync,
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { type JobName, jobKey, type Report } from '../../core/protocol/frames.ts';
import type { Outcome } from '../../core/protocol/jobs.ts';
import { failure } from '../../core/protocol/reasons.ts';
import { makePrivateFolder, readJson } from '../support/files.ts';

/** More than the largest report, and with an outcome still less than a frame. */
const BATCH_BYTES = 500_000;
const NEWLINE = 10;

/** An outcome, with the checksum of the reports that came before it. */
interface Seal {
  outcome: Outcome;
  checksum: number;
}

/** One job's reports, kept on disk until the control plane has stored them. */
export class Journal {
  readonly name: JobName;
  readonly #path: string;
  #outcome: Outcome | undefined;
  #size = 0;
  #checksum = 0;
  /** How many reports have been acknowledged, and where the next one begins. */
  #acknowledged = { count: 0, offset: 0 };
  /** Where each report of the last batch ended. */
  #ends: number[] = [];

  constructor(folder: string, name: JobName) {
    this.name = name;
    this.#path = join(folder, jobKey(name));
  }

  /** The journals that an earlier run of the runner left, all finished. What belongs to none is removed. */
  static recover(folder: string): Journal[] {
    const files = readdirSync(makePrivateFolder(folder));
    return files.flatMap((file) => {
      const [task, work, ...suffixes] = file.split('.');
      if (!task || !work) return [];
      if (suffixes.length === 0) return [new Journal(folder, { task, work }).#reopen()];
      if (!files.includes(jobKey({ task, work }))) rmSync(join(folder, file));
      return [];
    });
  }

  /** Nothing is synced, so a loss of power can keep an outcome and lose the diff that it speaks of. */
  #reopen(): this {
    const reports = readFileSync(this.#path);
    const seal = readJson<Seal>(this.#outcomePath);
    this.#size = reports.length;
    this.#outcome =
      seal?.checksum === crc32(reports)
        ? seal.outcome
        : { ok: false, failure: failure('runner.interrupted'), run: seal?.outcome?.run };
    return this;
  }

  get #outcomePath(): string {
    return `${this.#path}.outcome`;
  }

  get size(): number {
    return this.#size;
  }

  get isFinished(): boolean {
    return this.#outcome !== undefined;
  }

  /** From here on, a restart knows that the job began. */
  begin(): void {
    writeFileSync(this.#path, '', { mode: 0o600 });
  }

  append(report: Exclude<Report, { type: 'outcome' }>): void {
    const line = `${JSON.stringify(report)}\n`;
    appendFileSync(this.#path, line);
    this.#size += Buffer.byteLength(line);
    this.#checksum = crc32(line, this.#checksum);
  }

  /** Held in memory, so that it can be sent before it is saved, and a full disk can still be reported. */
  finish(outcome: Outcome): void {
    this.#outcome = outcome;
  }

  saveOutcome(): void {
    const seal = { outcome: this.#outcome, checksum: this.#checksum };
    writeFileSync(this.#outcomePath, JSON.stringify(seal), { mode: 0o600 });
  }

  /** The oldest reports that are not yet acknowledged. */
  nextBatch(): { from: number; reports: Report[] } {
    const { count, offset } = this.#acknowledged;
    const bytes = this.#read(offset, Math.min(BATCH_BYTES, this.#size - offset));
    const reports: Report[] = [];
    this.#ends = [];
    // A last line that a crash cut short has no line break, and is left out.
    for (
      let start = 0, end = bytes.indexOf(NEWLINE);
      end >= 0;
      start = end + 1, end = bytes.indexOf(NEWLINE, start)
    ) {
      reports.push(parseReport(bytes.toString('utf8', start, end)));
      this.#ends.push(offset + end + 1);
    }
    if (this.#outcome && this.#size - offset <= BATCH_BYTES)
      reports.push({ type: 'outcome', outcome: this.#outcome });
    return { from: count, reports };
  }

  /** An acknowledgement can be late or repeated, and then it is `stale`. */
  acknowledge(count: number): 'stale' | 'progress' | 'complete' {
    const gained = count - this.#acknowledged.count;
    if (gained <= 0) return 'stale';
    const offset = this.#ends[gained - 1];
    if (offset === undefined) return this.#outcome && gained === this.#ends.length + 1 ? 'complete' : 'stale';
    this.#acknowledged = { count, offset };
    this.#ends = this.#ends.slice(gained);
    return 'progress';
  }

  remove(): void {
    for (const path of [this.#path, this.#outcomePath]) rmSync(path, { force: true });
  }

  #read(position: number, length: number): Buffer {
    if (length === 0) return Buffer.alloc(0);
    const bytes = Buffer.allocUnsafe(length);
    const file = openSync(this.#path, 'r');
    try {
      return bytes.subarray(0, readSync(file, bytes, { position }));
    } finally {
      closeSync(file);
    }
  }
}

/** A loss of power can leave a damaged line. It keeps its place, so that the numbering holds. */
function parseReport(line: string): Report {
  try {
    return JSON.parse(line);
  } catch {
    return { type: 'entry', entry: { type: 'note', text: 'Some output was lost when the runner stopped.' } };
  }
}
