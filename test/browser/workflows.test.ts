import { afterAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { forItem, item, planningAgent, planOf, reply } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

const [browser, sluice, doorbell] = await Promise.all([launchBrowser(), startSluice(), startDoorbell()]);
afterAll(() => Promise.all([browser.close(), sluice.stop(), doorbell.close()]));

const region = (page, name) => page.getByRole('region', { name, exact: true });
const OWN = `description: Make the change, and note it.
steps: [{ use: implement }, { id: note, ask: { text: What is the note? } }, { run: "echo {{note.text}} > NOTE" }, { use: checks }, { use: approve }, { use: commit }]`;

async function start(device, workflow, parts) {
  sluice.configure({ ...doorbell.config, agents: { agent: planningAgent(parts) } });
  const repo = makeRepository({ ...withChecks({ test: 'true' }), '.sluice/workflows/noted.yaml': OWN });
  await sluice.cli(['allow', repo.path]);
  const page = await signedInPage(browser, sluice, device, '/new');
  await page.getByLabel('What should change?').fill('Export invoices\n- as CSV\n- as PDF\n- from the list');
  await page.getByLabel('Repository', { exact: true }).fill(repo.path);
  await page.getByText('standard (suggested for a request of this size)').waitFor();
  await page.getByRole('radio', { name: new RegExp(`^${workflow}`) }).check();
  return { page, repo };
}

async function approve(page) {
  await button(page, 'Approve').click();
  await page.getByText('Committed to a new branch').waitFor();
  return page.locator('code', { hasText: /^sluice\// }).innerText();
}

test.each(['desktop', 'phone'])('on a %s, full goes from its questions to its criteria', async (device) => {
  const questions = [
    {
      id: 'format',
      label: 'Which date format?',
      type: 'choice',
      options: ['ISO 8601', 'Local'],
      default: 'ISO 8601',
      blocking: true,
    },
    { label: 'Which locale?', when: { field: 'format', is: 'Local' }, blocking: true },
    { label: 'How many rows at most?', type: 'number', default: 5000, blocking: true },
  ];
  const items = [
    item('rows', { title: 'Turn invoices into rows', description: 'One row a line, with **totals**.' }),
    item('csv', { title: 'Write CSV', needs: ['rows'] }),
    item('pdf', { title: 'Write PDF, with <b>page numbers</b>', needs: ['rows'] }),
    item('menu', {
      title: 'Add the export menu',
      needs: ['csv', 'pdf'],
      acceptance: ['The menu is easy to find'],
    }),
  ];
  const { page, repo } = await start(device, 'full', {
    brainstorm: `if grep -q '^## Their answers' /tmp/prompt; then ${reply({ approach: '' })} else ${reply({ approach: '', questions })} fi`,
    spec: "printf '## Goal\\nInvoices can be exported.\\n\\n## Behaviour\\n- Dates follow ISO 8601.\\n- At most 200 rows.'",
    plan: {
      plan: planOf(...items),
      questions: [{ label: 'Should drafts be exported too?', default: false }],
    },
    build: forItem(
      `[ $item != pdf ] || ${doorbell.ring}; grep -A3 '^## Their answers' /tmp/prompt > $item.txt`,
    ),
  });
  await inspect(page, 'choose-workflow');
  await button(page, 'Start task').click();

  await page.getByLabel('How many rows at most?').fill('many');
  await page.getByText('It must be a number').waitFor();
  expect(await page.getByLabel('Which locale?').count()).toBe(0);
  await inspect(page, 'questions');
  await page.getByLabel('How many rows at most?').fill('200');
  await button(page, 'Send').click();

  await page.getByLabel('Go on with this spec', { exact: true }).check();
  await page.locator('form .markdown li', { hasText: 'At most 200 rows.' }).waitFor();
  await inspect(page, 'spec-gate');
  await button(page, 'Send').click();

  await page.getByLabel('Edit it, and go on').and(page.locator('form[aria-label*=plan] input')).check();
  const plan = page.getByLabel('The plan', { exact: true });
  await plan.fill((await plan.inputValue()).replace('Write CSV', 'Write CSV with a BOM'));
  await inspect(page, 'plan-gate');
  await button(page, 'Send').click();

  const goOn = await doorbell.rung();
  await region(page, 'Order of the items').getByTitle('Write CSV with a BOM').getByText('merged').waitFor();
  await inspect(page, 'plan-graph');
  goOn();

  await button(page, 'Approve').click({ trial: true });
  await region(page, 'Plan').getByText('No check covers this').waitFor();
  expect(await region(page, 'Plan').innerText()).toMatch(
    /<b>page numbers<\/b>[\s\S]*Should drafts be exported too\? \(Assumed: no\)/,
  );
  await inspect(page, 'plan-evidence');
  expect(repo.file(await approve(page), 'menu.txt')).toContain('1. ISO 8601\n2. 200');
});

test('standard runs to its gate without a stop', async () => {
  const { page, repo } = await start('desktop', 'standard', {});
  await button(page, 'Start task').click();
  expect(repo.file(await approve(page), 'a.txt')).toBe('a');
});

test("the repository's own workflow is offered, and asks its question", async () => {
  const { page, repo } = await start('desktop', 'noted', { implement: 'touch made' });
  await button(page, 'Start task').click();
  await page.getByLabel('What is the note?').fill('$(exit 1)');
  await button(page, 'Send').click();
  expect(repo.file(await approve(page), 'NOTE')).toBe('$(exit 1)');
});
