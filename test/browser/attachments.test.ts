import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { pdf, zip } from '../support/documents.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { SHELL_AGENT, scripted, startSluice } from '../support/sluice.ts';

const config = { agents: { shell: { ...SHELL_AGENT, vision: true } } };
const [browser, sluice] = await Promise.all([launchBrowser(), startSluice({ config })]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

const LIST =
  'cd /sluice/attachments; find . -type f ! -name attachment.json | cut -d/ -f3- | sort > /sluice/work/seen';
const asking = {
  steps: [
    { ask: { log: { label: 'Which log shows the crash?', type: 'file' } } },
    { agent: scripted(LIST) },
    { use: 'checks' },
    { use: 'approve' },
  ],
};
const repo = makeRepository({
  ...withChecks({ test: 'true' }),
  '.sluice/workflows/ask.yaml': JSON.stringify(asking),
});
await sluice.cli(['allow', repo.path]);

const given = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

async function choose(page, within, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(within, name).click()]);
  await chooser.setFiles(files);
}

/** As the system does it, so that a folder arrives as one. */
async function drop(page, target, paths) {
  await target.scrollIntoViewIfNeeded();
  const { x, y } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
}

async function pasteScreenshot(page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...(await page.screenshot())],
  );
  await page.keyboard.press('ControlOrMeta+V');
}

test.each(['desktop', 'phone'])(
  'on a %s, a task starts only once all that was picked, dropped and pasted is whole',
  async (device) => {
    const page = await signedInPage(browser, sluice, device, '/new');
    const [list, start] = [
      page.getByRole('region', { name: 'Attachments' }),
      page.getByRole('button', { name: 'Start task' }),
    ];
    const request = page.getByLabel('What should change?');
    await request.fill(scripted(LIST, 'Match the refund flow to the brief'));
    await pasteScreenshot(page);
    const designs = join(
      scratch({ 'designs/a.css': 'a', 'designs/.git/config': '', 'notes/deep/b.md': 'b' }),
      'designs',
    );
    await choose(page, list, 'Attach Folder', designs);
    await drop(page, request, [join(designs, '../notes')]);
    await list.getByText('notes').waitFor();

    const held = Promise.withResolvers();
    await page.route('**/api/uploads', async (route) => {
      if (route.request().postDataJSON().offset > 0) await held.promise;
      await route.continue();
    });
    await choose(page, list, 'Attach Files', [
      given('Refund policy.pdf', pdf('Fourteen days')),
      given('export.zip', zip({ '../out': 'x' })),
      given('orders.bin', randomBytes(2_000_000)),
    ]);
    await list.getByText('684 KiB of 1.9 MiB').waitFor();
    await list.getByText('../out lies outside it').waitFor();
    await inspect(page, 'attachments-new');
    await button(list, 'Remove export.zip').click();
    expect(await start.isDisabled()).toBe(true);
    held.resolve();
    await expect.poll(() => start.isEnabled()).toBe(true);

    await page.reload();
    await list.getByText('orders.bin').waitFor();
    await start.click();
    await page.waitForURL('/tasks/*');
    const id = page.url().split('/').at(-1);
    await sluice.reaches(id, (task) => task.status === 'waiting');
    expect((await sluice.cli(['diff', id])).stdout.match(/(?<=^\+)\w.*/gm)).toEqual([
      'files/Refund policy.pdf',
      'files/a.css',
      'files/deep/b.md',
      'files/image.png',
      'files/orders.bin',
      'text/Refund policy.pdf.txt',
    ]);

    await choose(page, list, 'Attach Files', [given('late.docx', 'damaged')]);
    await list.getByText('it could not be read').waitFor();
    await list.getByAltText('A preview of image.png').evaluate((image) => image.decode());
    await inspect(page, 'attachments-task');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      list.getByRole('link', { name: 'orders.bin' }).click(),
    ]);
    expect(download.suggestedFilename()).toBe('orders.bin');
    await button(list, 'Remove orders.bin').click();
    await button(page.getByRole('dialog'), 'Remove').click();
    await list.getByRole('link', { name: 'orders.bin' }).waitFor({ state: 'detached' });
    expect((await sluice.json('attachment', 'list', id)).map(({ name }) => name)).toEqual([
      'image.png',
      'designs',
      'notes',
      'Refund policy.pdf',
      'late.docx',
    ]);
  },
);

test.each(['desktop', 'phone'])('on a %s, a question is answered with a file', async (device) => {
  const { id } = await sluice.json('run', 'Find the crash', '--repo', repo.path, '--workflow', 'ask');
  const page = await signedInPage(browser, sluice, device, `/tasks/${id}`);
  const [field, send] = [
    page.getByRole('group', { name: 'Which log' }),
    page.getByRole('button', { name: 'Send' }).first(),
  ];
  await button(field, 'Attach File').waitFor();
  await pasteScreenshot(page);
  await field.getByText(/^\d+ KiB$/).waitFor();
  await drop(page, field, [join(scratch({ 'crash.log': 'It fell over' }), 'crash.log')]);
  await field.getByText('12 bytes', { exact: true }).waitFor();
  await inspect(page, 'attachments-question');
  await send.click();
  const task = await sluice.reaches(id, ({ waitingFor }) => waitingFor === 'approval');
  expect(task.attachments).toMatchObject([{ name: 'crash.log' }]);
});
