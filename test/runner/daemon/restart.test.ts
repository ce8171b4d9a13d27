import { readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { jobKey } from '../../../core/protocol/frames.ts';
import { Terms } from '../../../core/protocol/terms.ts';
import { Daemon } from '../../../runner/daemon/daemon.ts';
import { Journal } from '../../../runner/daemon/journal.ts';
import { scratch } from '../../support/scratch.ts';

const NAME = { task: '0000000001', work: 't0_1' };
const PART = { type: 'part', document: 'diff', part: 0, text: 'the change' };
const OUTCOME = { ok: true, value: {}, run: { costUsd: 1 } };

function finishedJournal() {
  const folder = scratch();
  const journal = new Journal(folder, NAME);
  journal.begin();
  journal.append(PART);
  journal.finish(OUTCOME);
  journal.saveOutcome();
  return { folder, path: join(folder, jobKey(NAME)) };
}

const recoveredReports = (folder) =>
  Journal.recover(folder).flatMap((journal) => journal.nextBatch().reports);

test('a finished job keeps its reports and its outcome over a restart', () => {
  expect(recoveredReports(finishedJournal().folder)).toEqual([PART, { type: 'outcome', outcome: OUTCOME }]);
});

test.each([
  ['cut short', (path) => truncateSync(path, 10)],
  ['filled with zeros', (path) => writeFileSync(path, Buffer.alloc(statSync(path).size))],
])('a job whose reports were %s counts as interrupted, and its cost is kept', (_, damage) => {
  const { folder, path } = finishedJournal();
  damage(path);
  expect(recoveredReports(folder).at(-1).outcome).toMatchObject({
    failure: { code: 'runner.interrupted' },
    run: OUTCOME.run,
  });
});

test('a restart removes what a kill left of a removed journal', () => {
  const folder = scratch({
    'a.t0_1.outcome': '{}',
    'b.t0_1': '',
  });
  Journal.recover(folder);
  expect(readdirSync(folder)).toEqual(['b.t0_1']);
});

test('a late copy of a job that has been acknowledged does not run it again', async () => {
  const release = vi.fn(async () => ({}));
  const sent = Promise.withResolvers();
  const daemon = new Daemon({
    journalFolder: scratch(),
    jobHandlers: { 'release@1': release },
    send: sent.resolve,
  });
  const job = {
    type: 'job',
    ...NAME,
    job: { type: 'release@1', input: { repo: '/repo' } },
    terms: Terms.parse({}),
  };

  daemon.receive(job);
  await sent.promise;
  daemon.receive({ type: 'ack', ...NAME, count: 1 });
  daemon.receive(job);
  expect(release).toHaveBeenCalledOnce();
});
