import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sendAttachment } from '../../core/protocol/send-attachment.ts';
import { claim } from '../../runner/attachments/claim.ts';
import { showAttachments } from '../../runner/attachments/show.ts';
import { stage } from '../../runner/attachments/stage.ts';
import { folderOf, removeAttachment, sweepAttachments } from '../../runner/attachments/store.ts';
import { sweepUploads, takeUpload, uploadPath } from '../../runner/projects/uploads.ts';
import { scratch } from '../support/scratch.ts';

process.env.SLUICE_HOME = scratch();
const TASK = 'task000001';

/** Every call arrives twice, as after an answer that was lost. */
const api = {
  toBase64: (bytes) => Buffer.from(bytes).toString('base64'),
  async post(path, { runner: _, ...body }) {
    const handle = path.endsWith('uploads') ? takeUpload : stage;
    await handle(body);
    return handle(body);
  },
};
const send = (source) => sendAttachment(api, { runner: 'local' }, source, { onProgress() {} });
const note = () => send({ name: 'a.txt', file: new Blob(['a']) });

test('a folder arrives byte for byte, wherever the parts fall among its files', async () => {
  const size = fc.oneof(fc.nat(3), fc.integer({ min: 699_998, max: 700_002 }));
  const arrives = fc.asyncProperty(fc.array(size, { minLength: 1, maxLength: 4 }), async (sizes) => {
    const contents = sizes.map((bytes, index) => Buffer.alloc(bytes, `${index}abc`));
    const files = contents.map((content, index) => ({ path: `in/${index}`, file: new Blob([content]) }));
    const { id } = await send({ name: 'folder', files });
    return files.every(({ path }, index) =>
      readFileSync(join(folderOf(id), 'files', path)).equals(contents[index]),
    );
  });
  await fc.assert(arrives, { seed: 8, numRuns: 15 });
});

test.each([
  { name: '../a', file: new Blob(['a']) },
  { name: 'a'.repeat(251), file: new Blob(['a']) },
  { name: 'folder', files: [{ path: '../../a', file: new Blob(['a']) }] },
])('a name that is none, or a path that leaves its folder, is refused: %#', async (source) => {
  await expect(send(source)).rejects.toMatchObject({ failure: { code: 'attachment.refused' } });
  expect(readdirSync(join(process.env.SLUICE_HOME, 'trash')).join()).not.toContain('upload');
});

test('what was abandoned is swept, and what is fresh or claimed stays', async () => {
  const [abandoned, fresh, claimed] = [await note(), await note(), await note()];
  await claim({ task: TASK, agent: 'any', ids: [claimed.id] });
  for (const id of ['brokenoff', 'underway']) await takeUpload({ id, offset: 0, base64: 'YQ==' });
  const old = [folderOf(abandoned.id), uploadPath('brokenoff'), folderOf(claimed.id, TASK)];
  for (const path of old) utimesSync(path, 0, 0);

  sweepAttachments();
  sweepUploads();
  expect([...old, folderOf(fresh.id), uploadPath('underway')].map(existsSync)).toEqual([
    false,
    false,
    true,
    true,
    true,
  ]);
});

test('a claim takes all or none, and a job that was on its way goes on without one that was removed', async () => {
  const [kept, removed] = [await note(), await note()];
  const ids = [kept.id, removed.id];
  await expect(claim({ task: TASK, agent: 'any', ids: [...ids, 'neverarrived'] })).rejects.toThrow('not on');
  expect(existsSync(folderOf(kept.id))).toBe(true);
  await claim({ task: TASK, agent: 'any', ids });
  await expect(claim({ task: 'task000002', agent: 'any', ids })).rejects.toThrow('not on');

  removeAttachment(removed.id, TASK);
  expect(showAttachments(TASK, [kept, removed])).toMatchObject([{ id: kept.id }]);
});
