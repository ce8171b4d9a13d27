import { afterAll, expect, onTestFinished, test } from 'vitest';
import { button, inspect, launchBrowser, openPage, signedInPage } from '../support/browser.ts';
import { pairMachine } from '../support/paired-runner.ts';
import { invite } from '../support/people.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scripted, startSluice, writes } from '../support/sluice.ts';

const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

const CART = `import { formatMoney } from '../format/money.ts';

${Array.from({ length: 50 }, (_, index) => `export const RATE_${index + 1} = ${index + 1} / 100;`).join('\n')}

/** What the customer pays, in cents. */
export function total(items: Item[], discount = 0): number {
  const sum = items.reduce((all, item) => all + item.price, 0);
  return sum - sum * discount;
}

export function receipt(items: Item[]): string {
  const lines = items.map((item) => item.name + ' ' + formatMoney(item.price));
  return lines.join(', ');
}
`;
const logo = (shape) => `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">${shape}</svg>`;
const HOSTILE = '<script>fetch("/ran")</script><image href="/ran"/>';

function shop() {
  return makeRepository(
    {
      ...withChecks({ test: 'true' }),
      'src/cart/total.ts': CART,
      'src/format/money.py': 'def money(cents):\n    return f"{cents / 100}"\n',
      'logo.svg': `${logo('<rect width="96" height="96" fill="teal"/>')}\n`,
    },
    { name: 'shop' },
  );
}

const FIRST = `sed -i 's|return sum - sum . discount;|// A cent cannot be split.\\n  return Math.round(sum - sum * discount);|; s|item.price, 0|item.price * item.count, 0|' src/cart/total.ts
sed -i 's|100}|100:.2f}|' src/format/money.py
${writes({ 'logo.svg': logo(`<circle cx="48" cy="48" r="44" fill="orange"/>${HOSTILE}`) })}`;
const SECOND = `sed -i 's/Math.round/Math.floor/' src/cart/total.ts; grep -A2 '^.1.1. src' /tmp/prompt > told.txt`;

const start = (repo, ...options) =>
  sluice.json('run', scripted(FIRST, 'Round totals to whole cents'), '--repo', repo.path, ...options);
const changes = (page) => page.getByRole('region', { name: 'Changes' });
const fileOf = (page, path) => page.locator('[data-file]', { has: page.getByLabel(`Viewed ${path}`) });
const shows = (within, words) => within.getByText(words).first().waitFor();

async function pageOf(person, device, path) {
  const page = await openPage(browser, device, sluice.url);
  const [name, value] = person.headers.cookie.split('=');
  await page.context().addCookies([{ name, value, url: sluice.url }]);
  await page.goto(path);
  return page;
}

test.each(['desktop', 'phone'])(
  'on a %s, a change is reviewed line by line over two rounds',
  async (device) => {
    const repo = shop();
    const task = await start(repo);
    const page = await signedInPage(browser, sluice, device, `/tasks/${task.id}`);
    const cart = fileOf(page, 'src/cart/total.ts');
    await cart.locator('.hljs-keyword', { hasText: 'return' }).first().waitFor();
    expect((await page.getByRole('region', { name: 'Evidence' }).boundingBox()).y).toBeLessThan(300);
    await inspect(page, 'review');

    await button(cart, 'Show 20 more lines above').click();
    await shows(cart, 'RATE_40 =');
    await button(cart, 'Show the 32 hidden lines').click();
    await shows(cart, 'import { formatMoney }');

    await button(cart, 'Comment on added line 58').click();
    await page
      .getByLabel('Comment on src/cart/total.ts:58')
      .fill('Round <b>down</b>: the customer keeps the half cent.');
    await inspect(page, 'comment');
    await button(cart, 'Done').click();
    await button(cart, 'Comment on removed line 56').click();
    await page.keyboard.type('Is a count always there?');
    await page.getByLabel('Viewed src/format/money.py').check();
    await page.getByLabel('Viewed logo.svg').check();

    await page.reload();
    await shows(cart, 'Round <b>down</b>');
    await shows(cart, 'Is a count always there?');
    await shows(page, 'Approving drops your 2 unsent comments.');
    if (device === 'desktop') {
      await page.keyboard.press('s');
      await page.getByRole('button', { name: 'Split', pressed: true }).waitFor();
      await page
        .getByRole('navigation', { name: 'File tree' })
        .getByRole('button', { name: /total\.ts/ })
        .click();
      await inspect(page, 'split');
    }
    await page.getByLabel('Viewed src/cart/total.ts').check();
    await shows(changes(page), '3 viewed');
    await shows(cart, '2 comments');
    await button(page, 'Request changes (2)').click();
    expect(await button(page, 'Send to the agent').isEnabled()).toBe(true);
    await page.getByLabel('What should change?').fill(scripted(SECOND, 'Nearly there.'));
    await inspect(page, 'comments-to-send');
    await button(page, 'Send to the agent').click();

    await shows(fileOf(page, 'told.txt'), '[1.1] src/cart/total.ts:58');
    await shows(changes(page), '2 viewed');
    expect(await page.getByLabel('Viewed src/cart/total.ts').isChecked()).toBe(false);
    expect(await page.getByText(/Not sent yet|answered elsewhere/).count()).toBe(0);

    await page.getByLabel('Compare to').selectOption('Round 1: Implement');
    await shows(page, 'This is an earlier round.');
    expect(await button(page, 'Approve').isDisabled()).toBe(true);
    await page.getByLabel('Compare to').selectOption('Round 2: Rework');
    await page.getByLabel('Compare from').selectOption('Round 1: Implement');
    await page.waitForURL(/\?from=1$/);
    await shows(changes(page), /^2 files/);
    await shows(cart, 'Math.round');
    await button(page, 'Files').click();
    await page.getByRole('dialog').getByLabel('Filter the files').fill('total');
    await inspect(page, 'file-tree');
    await page.keyboard.press('Enter');

    await button(page, 'Edit the commit').click();
    await page.getByLabel('Commit message').fill('Round totals down');
    await page.getByLabel('Branch').fill('main');
    expect(await button(page, 'Approve').isDisabled()).toBe(true);
    await inspect(page, 'edit-commit');
    await page.getByLabel('Branch').fill('sluice/whole-cents');
    await button(page, 'Approve').click();
    await shows(page, 'Committed to a new branch');
    expect(repo.git('log', '-1', '--format=%B', 'sluice/whole-cents')).toBe('Round totals down');
  },
);

test('the keyboard alone goes through the files, marks one and comments on a line', async () => {
  const task = await start(shop());
  const page = await signedInPage(browser, sluice, 'desktop', `/tasks/${task.id}`);
  await changes(page).waitFor();
  for (const key of ['j', 'v', 'j', 'c', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('just so');
  await page.keyboard.press('Control+Enter');
  await shows(page.locator('[data-file="1"]'), 'just so');
  expect(await page.locator('[data-file="0"]').getByRole('checkbox').isChecked()).toBe(true);
  await page.keyboard.press('r');
  await shows(page.getByRole('list', { name: 'Comments to send' }), 'just so');
});

test('keys that were meant for the palette never approve, also while it is still loading', async () => {
  const task = await start(shop());
  const page = await signedInPage(browser, sluice, 'desktop', `/tasks/${task.id}`);
  await button(page, 'Approve').click({ trial: true });
  const script = Promise.withResolvers();
  await page.route('**/palette-*.js', script.resolve);
  await page.keyboard.press('Control+k');
  await page.keyboard.press('a');
  expect(await button(page, 'Approve').evaluate((element) => element.matches(':focus'))).toBe(false);
  await (await script.promise).abort();
  await shows(page.getByRole('dialog'), 'This part of the page could not load.');
});

test('a diff of many files draws only those near the screen, and the tree leads to any', async () => {
  const script = 'for n in $(seq 100 299); do seq -f "line %.0f of $n" 50 > file$n.txt; done';
  const task = await sluice.run(shop(), script);
  const page = await signedInPage(browser, sluice, 'desktop', `/tasks/${task.id}`);
  await shows(page, 'line 1 of 100');
  await page.keyboard.press('t');
  await page.getByRole('dialog').getByLabel('Filter the files').fill('250');
  await page.keyboard.press('Enter');
  await page.getByText('line 1 of 100').waitFor({ state: 'detached' });
  await shows(page, 'line 1 of 251');
  const { y } = await page.getByText('line 1 of 250').boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(200);
  expect(await page.locator('.diff-line').count()).toBeLessThan(1000);
});

test('an SVG shows as a picture and runs nothing, and what needs the runner says when it is offline', async () => {
  const repo = shop();
  const machine = await pairMachine(sluice, 'attic');
  onTestFinished(() => machine.stop());
  await machine.cli(['allow', repo.path]);
  await machine.start();
  const { id } = await start(repo, '--runner', 'attic');
  await sluice.json('reject', id, '--message', scripted('echo more > more.txt'));

  const page = await signedInPage(browser, sluice, 'desktop', `/tasks/${id}`);
  const asked = [];
  page.context().on('request', (request) => asked.push(request.url()));
  await page.reload();
  await expect.poll(() => page.getByText('96 × 96').count()).toBe(2);
  const picture = page.getByAltText('logo.svg, after');
  await picture.scrollIntoViewIfNeeded();
  await inspect(page, 'images');
  await expect(page.goto(await picture.getAttribute('src'))).rejects.toThrow('Download is starting');
  expect(asked.filter((url) => url.endsWith('/ran'))).toEqual([]);

  await machine.stop();
  await page.goto(`/tasks/${id}`);
  await shows(page, 'The image comes from the runner, which is offline.');
  await button(page, 'Show 20 more lines above').click();
  await shows(page, 'More context comes from the runner, which is offline.');
  await inspect(page, 'runner-offline');
  await page.getByLabel('Compare from').selectOption('Round 1: Implement');
  await shows(page, 'The diff between two rounds comes from the runner, which is offline.');
  await machine.start();
  await button(page, 'Try again').click();
  await shows(changes(page), 'more.txt');
});

test('two people at one gate get one result, and the second is told', async () => {
  const task = await start(shop());
  const path = `/tasks/${task.id}`;
  const [ana, ben, eve] = await Promise.all(
    [
      ['Ana', 'approver'],
      ['Ben', 'approver'],
      ['Eve', 'viewer'],
    ].map(async ([name, role]) => pageOf(await invite(sluice, name, role), 'phone', path)),
  );
  await shows(eve, 'which you may not give');
  await changes(eve).waitFor();
  expect(await eve.getByRole('button', { name: /Approve|Comment on|Task actions/ }).count()).toBe(0);

  const held = Promise.withResolvers();
  await ben.route('**/answer', held.resolve);
  await button(ben, 'Comment on added line 58').click();
  await ben.keyboard.type('Not like this.');
  await button(ben, 'Request changes (1)').click();
  await button(ben, 'Send to the agent').click();
  const late = await held.promise;
  await button(ana, 'Approve').click();
  await shows(ana, 'Committed to a new branch');
  await late.continue();

  const notice = ben.getByRole('status').filter({ hasText: 'This gate was answered elsewhere first.' });
  await shows(notice, 'Approved by Ana.');
  await shows(notice, 'This browser keeps your 1 unsent comment.');
  await inspect(ben, 'answered-elsewhere');
  expect(await ana.getByText('answered elsewhere').count()).toBe(0);
  expect((await sluice.json('show', task.id)).steps.filter(({ name }) => name === 'rework')).toEqual([]);
});

test('an approval that could not be sent is not sent later', async () => {
  const task = await start(shop());
  const page = await signedInPage(browser, sluice, 'phone', `/tasks/${task.id}`);
  const sent = [];
  page.on('request', (request) => request.url().endsWith('/answer') && sent.push(request));
  await page.route('**/answer', (route) => route.abort(), { times: 1 });
  await button(page, 'Approve').click();
  await shows(page.getByRole('alert'), 'Sluice cannot be reached.');

  await page.context().setOffline(true);
  await shows(page, 'Nothing is sent or queued.');
  const seenAgain = page.waitForResponse('**/seen');
  await page.context().setOffline(false);
  await seenAgain;
  expect(sent).toHaveLength(1);
  expect((await sluice.json('show', task.id)).status).toBe('waiting');
});
