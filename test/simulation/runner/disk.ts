import { basename } from 'node:path';
import type { Random } from '../random.ts';

/** A runner's journal folder in memory, with as much of `node:fs` as the daemon uses. */
export class Disk {
  readonly files: Map<string, string>;
  isFull = false;
  /** Called at each point at which the process could be killed. */
  betweenWrites: () => void = () => {};

  constructor(files = new Map<string, string>()) {
    this.files = files;
  }

  copy(): Disk {
    return new Disk(new Map(this.files));
  }

  /** Nothing was synced, so each file is kept, lost, cut short or left with a hole, whatever the others do. */
  losePower(random: Random): void {
    for (const [name, text] of this.files) {
      const fate = random.pick(['kept', 'kept', 'lost', 'cut', 'holed']);
      const start = random.between(0, text.length);
      const end = random.between(start, text.length);
      if (fate === 'lost') this.files.delete(name);
      if (fate === 'cut') this.files.set(name, text.slice(0, start));
      if (fate === 'holed') this.files.set(name, text.slice(0, start).padEnd(end, '\0') + text.slice(end));
    }
  }

  writeFileSync(path: string, text: string): void {
    this.#needSpace();
    this.#put(path, '');
    if (text) this.#put(path, text);
  }

  appendFileSync(path: string, text: string): void {
    const before = this.files.get(basename(path)) ?? '';
    this.#put(path, before + text.slice(0, text.length / 2));
    this.#needSpace();
    this.#put(path, before + text);
  }

  renameSync(from: string, to: string): void {
    const text = this.readFileSync(from, 'utf8');
    this.files.delete(basename(from));
    this.#put(to, text);
  }

  rmSync(path: string): void {
    this.files.delete(basename(path));
    this.betweenWrites();
  }

  readFileSync(path: string, encoding?: 'utf8') {
    const text = this.files.get(basename(path));
    if (text === undefined) throw Object.assign(new Error(`there is no ${path}`), { code: 'ENOENT' });
    return encoding ? text : Buffer.from(text);
  }

  /** A file's content serves as its descriptor. */
  openSync(path: string): Buffer {
    return this.readFileSync(path);
  }

  readSync(file: Buffer, into: Buffer, { position }): number {
    return file.copy(into, 0, position);
  }

  closeSync(): void {}

  readdirSync(): string[] {
    return [...this.files.keys()];
  }

  mkdirSync(): void {}

  #put(path: string, text: string): void {
    this.files.set(basename(path), text);
    this.betweenWrites();
  }

  #needSpace(): void {
    if (this.isFull) throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
  }
}
