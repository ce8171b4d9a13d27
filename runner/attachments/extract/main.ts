import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isMainThread, Worker } from 'node:worker_threads';
import { keepStart } from '../../../core/protocol/text.ts';
import { ENDINGS, type Ending, LIMITS } from './endings.ts';

// Usage: extract.cjs DOCUMENT TEXT. One thread reads, while the first holds it to its limits, even if the runner dies.

const WATCH_EVERY_MS = 20;

function watch(): void {
  setInterval(() => {
    if (process.memoryUsage.rss() > LIMITS.memoryBytes || performance.now() > LIMITS.ms)
      process.exit(ENDINGS.overLimit);
  }, WATCH_EVERY_MS);
  new Worker(import.meta.filename, { argv: process.argv.slice(2) })
    .on('error', ({ code }: NodeJS.ErrnoException) =>
      process.exit(code === 'ERR_WORKER_OUT_OF_MEMORY' ? ENDINGS.overLimit : ENDINGS.unreadable),
    )
    .on('exit', (code) => process.exit(code));
}

async function textOf(document: string): Promise<string> {
  if (/\.pdf$/i.test(document)) return (await import('./pdf.ts')).pdfText(document);
  if (/\.docx$/i.test(document)) return (await import('./docx.ts')).docxText(document);
  return (await import('./xlsx.ts')).xlsxText(document);
}

async function extract([document = '', target = '']: string[]): Promise<Ending> {
  const text = (await textOf(document)).trim();
  if (!text) return 'blank';
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, `${keepStart(text, LIMITS.chars)}\n`);
  return text.length > LIMITS.chars ? 'cut' : 'read';
}

if (isMainThread) watch();
else {
  void extract(process.argv.slice(2))
    .catch(({ name }: Error): Ending => (name === 'PasswordException' ? 'locked' : 'unreadable'))
    .then((ending) => process.exit(ENDINGS[ending]));
}
