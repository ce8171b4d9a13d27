import { afterAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { startSluice } from '../support/sluice.ts';
import { answersSent, askingRepository, heldAdviser, settled } from '../support/suggesting.ts';

const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

const ASK = {
  format: { label: 'Which date format?', type: 'choice', options: ['ISO 8601', 'Local'], default: 'Local' },
  columns: { label: 'Which columns go into the export?' },
  rows: { label: 'How many rows at most?', type: 'number', default: 5000 },
};
const COLUMNS = 'Number, customer, date and total.\nLeave out the internal notes.';
const REPLIES = {
  'date format': {
    answer: 'ISO 8601',
    reason: 'The knowledge page on exports asks for ISO dates in every file.',
  },
  'Which columns': { answer: COLUMNS, reason: 'The invoice list in src/invoices/list.ts shows these four.' },
  'many rows': { answer: null },
};
const FILES = {
  '.sluice/knowledge/exports.md': 'Dates in exports are ISO 8601.',
  'src/invoices/list.ts': "export const columns = ['number', 'customer', 'date', 'total'];",
};

test.each(['desktop', 'phone'])('on a %s, a suggestion changes only the draft', async (device) => {
  const { agent, release } = heldAdviser(REPLIES);
  sluice.configure({ agents: { agent } });
  const { path } = askingRepository(ASK, FILES);
  const { id } = await sluice.json('run', 'Export invoices as CSV', '--repo', path, '--workflow', 'asks');
  const page = await signedInPage(browser, sluice, device, `/tasks/${id}`);
  const beside = (field) =>
    page.getByRole('group', { name: 'Suggestion' }).nth(Object.keys(ASK).indexOf(field));
  const columns = page.getByRole('textbox', { name: ASK.columns.label });

  await beside('columns').getByText('Looking for a suggestion').waitFor();
  await columns.fill('All of them');
  release();
  const before = await settled(sluice, id);
  await beside('rows').getByText('No safe suggestion').waitFor();
  await button(beside('columns'), 'Use').waitFor();
  expect(await columns.inputValue()).toBe('All of them');
  await beside('columns').getByText('Made from').click();
  await inspect(page, 'suggestions');

  await button(beside('format'), 'Decline').click();
  await button(beside('columns'), 'Use').click();
  expect(await columns.inputValue()).toBe(COLUMNS);
  await page.reload();
  await button(beside('columns'), 'Undo').click();
  expect(await columns.inputValue()).toBe('All of them');
  await button(beside('format'), 'Restore').click();
  await button(beside('format'), 'Use').click();
  expect(await sluice.json('show', id)).toMatchObject({ form: before.form, suggestions: before.suggestions });

  await button(beside('rows'), 'Retry').click();
  await sluice.reaches(id, ({ agentRuns }) => agentRuns.length === 4);
  await sluice.cli(['steer', id, 'It is for the tax office.']);
  await beside('format').getByText('out of date').waitFor();
  await page.getByRole('button', { name: /^Send/ }).first().click();
  await button(page, 'Send anyway').waitFor();
  await inspect(page, 'suggestions-stale');
  await button(page, 'Send anyway').click();
  expect(await answersSent(sluice, id)).toEqual({ format: 'ISO 8601', columns: 'All of them', rows: '5000' });
});
