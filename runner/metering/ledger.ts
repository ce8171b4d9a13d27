import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Spend } from '../../core/protocol/terms.ts';
import { inHome } from '../home.ts';
import { makePrivateFolder } from '../support/files.ts';
import { parseJson } from './tap.ts';

// What this runner's agents have spent, a line for each call, in a file for each month of its own calendar.

type Entry = Spend & { day: string; task: string };

const NOTHING: Spend = { usd: 0, tokens: 0 };

/** By a day, a month or a task's id. */
const totals = new Map<string, Spend>();
let isLoaded = false;

function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const monthOf = (day: string): string => day.slice(0, 7);
const fileOf = (day: string): string => inHome('spend', `${monthOf(day)}.jsonl`);

function count({ day, task, usd, tokens }: Entry): void {
  for (const key of [day, monthOf(day), task]) {
    const total = totals.get(key) ?? NOTHING;
    totals.set(key, { usd: total.usd + usd, tokens: total.tokens + tokens });
  }
}

function load(): void {
  const file = fileOf(dayOf(new Date()));
  const lines = !isLoaded && existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  for (const entry of lines.map(parseJson)) if (entry) count(entry as Entry);
  isLoaded = true;
}

export function recordSpend(task: string, spend: Spend): void {
  load();
  const entry = { day: dayOf(new Date()), task, ...spend };
  count(entry);
  makePrivateFolder(dirname(fileOf(entry.day)));
  // The break comes first, so that a line which a crash cut short spoils no other.
  appendFileSync(fileOf(entry.day), `\n${JSON.stringify(entry)}`, { mode: 0o600 });
}

export function spentSoFar(task = ''): Record<'day' | 'month' | 'task', Spend> {
  load();
  const day = dayOf(new Date());
  const total = (key: string): Spend => totals.get(key) ?? NOTHING;
  return { day: total(day), month: total(monthOf(day)), task: total(task) };
}
