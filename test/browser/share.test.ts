import { afterAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, openPage, signedInPage } from '../support/browser.ts';
import { startSluice } from '../support/sluice.ts';

const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

test.each(['desktop', 'phone'])('on a %s, a link is previewed, watched live and revoked', async (device) => {
  const { id } = await (await sluice.api('/api/demo', { body: {} })).json();
  await sluice.reaches(id, (task) => task.status === 'waiting');
  const sharer = await signedInPage(browser, sluice, device, `/tasks/${id}`);
  await button(sharer, 'Share').click();
  const dialog = sharer.getByRole('dialog');
  const preview = dialog.getByRole('region', { name: 'Preview' });
  await preview.getByText('This link does not include the diff.').waitFor();
  await dialog.getByLabel('Include the diff').check();
  await dialog.getByLabel('Include the transcript').check();
  await preview.getByText('splits an even bill').waitFor();
  await button(dialog, 'Create link').click();
  const url = await dialog.locator('code', { hasText: '/shared/' }).innerText();
  await inspect(sharer, 'share-dialog');

  const guest = await openPage(browser, device, sluice.url);
  await guest.goto(url);
  await guest.getByText('splits an even bill').waitFor();
  expect(await guest.getByRole('button', { name: /Approve|Share|Comment/ }).count()).toBe(0);
  await inspect(guest, 'shared');
  await button(guest, 'Transcript').click();
  await guest.getByLabel('Search the transcript').fill('lost a cent');
  await guest.getByText('Rounding each share lost a cent.').waitFor();
  await sluice.json('approve', id, '--tree', (await sluice.json('show', id)).tree);
  await guest.getByText('Done', { exact: true }).waitFor();

  await button(dialog, 'Revoke').click();
  await dialog.getByText('This task is not shared.').waitFor();
  await guest.getByRole('heading', { name: 'This link has expired or was revoked' }).waitFor();
  expect(await guest.title()).toBe('Sluice');
  await guest.reload();
  await guest.getByRole('heading', { name: 'This link has expired or was revoked' }).waitFor();
  await inspect(guest, 'shared-revoked');
});
