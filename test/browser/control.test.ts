import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { MAX_FRAME_BYTES } from '../../core/protocol/frames.ts';
import { failure } from '../../core/protocol/reasons.ts';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { killParts } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { makeSluice, scripted, startSluice } from '../support/sluice.ts';

const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

const CHECKS = withChecks({ test: '! test -f broken' });
const repo = makeRepository(CHECKS);
await sluice.cli(['allow', repo.path]);

const signIn = (device, next) => signedInPage(browser, sluice, device, next);
const region = (page, name) => page.getByRole('region', { name, exact: true });
const says = (within, words) => within.getByText(words, { exact: true }).first().waitFor();
const cancel = (task) => sluice.api(`/api/tasks/${task.id}/cancel`, { body: {} });

async function startTask(title, script, options) {
  const body = { request: scripted(script, title), repo: repo.path, agent: 'shell', ...options };
  return (await sluice.api('/api/tasks', { body })).json();
}

async function choose(within, item, menu = 'Task actions') {
  await button(within, menu).click();
  await button(within, item).click();
}

test('a task is paused, cancelled, retried, and goes on without an optional step', async () => {
  const task = await startTask('Break the build', 'if [ "$FIXING" ]; then sleep 600; else touch broken; fi');
  const page = await signIn('phone', `/tasks/${task.id}`);
  await button(page, 'Skip this step').waitFor();
  expect(await region(page, 'Steps').getByRole('img', { name: 'Setback' }).count()).toBe(1);
  await choose(page, 'Pause');
  await says(page, 'Nothing runs until you resume it.');
  await button(page, 'Task actions').click();
  expect(await button(page, 'Move to another runner…').count()).toBe(0);
  await inspect(page, 'paused');
  await page.keyboard.press('Escape');
  await button(page, 'Resume').click();
  await says(page, 'Running');

  await choose(page, 'Cancel task…');
  await button(page, 'Stop and cancel').click();
  await button(page, 'Retry').click();
  await button(page, 'Skip this step').click();
  await says(region(page, 'Steps'), 'Skipped.');
  await cancel(task);
});

test('a failed task is retried or skips the step, and a phone that slept learns of its deletion', async () => {
  const task = await startTask('Fail to fix', 'if [ "$FIXING" ]; then exit 3; else touch broken; fi');
  const page = await signIn('phone', `/tasks/${task.id}`);
  await button(page, 'Retry').click();
  await region(page, 'Steps').getByRole('img', { name: 'Superseded' }).waitFor();
  await button(page, 'Skip the step').waitFor();
  await inspect(page, 'retry');
  await button(page, 'Skip the step').click();
  await says(region(page, 'Steps'), 'Skipped.');

  await page.context().setOffline(true);
  await says(page, 'Reconnecting…');
  await cancel(task);
  expect((await sluice.api(`/api/tasks/${task.id}`, { method: 'DELETE' })).status).toBe(200);
  await page.context().setOffline(false);
  await page.getByRole('link', { name: 'Go to the inbox' }).click();
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.getByText('Fail to fix').waitFor({ state: 'detached' });
});

test('a finished task is run again from a step, archived and deleted', async () => {
  const base = repo.git('rev-parse', 'HEAD');
  const task = await startTask('Add a line', 'echo line >> notes.txt', { yes: true, base });
  const page = await signIn('desktop', `/tasks/${task.id}`);
  await says(page, 'Committed to a new branch');
  expect(await page.getByRole('button', { name: /^Merge/ }).count()).toBe(0);

  await choose(page, 'Run again from a step…');
  await page.getByLabel('Step', { exact: true }).selectOption('Implement');
  const undone = ['Implement', 'Check the change', 'Approval', 'Commit'];
  expect(await page.getByRole('dialog').getByRole('listitem').allInnerTexts()).toEqual(undone);
  await inspect(page, 'run-again');
  await button(page, 'Run again').click();
  const history = region(page, 'Steps')
    .getByRole('listitem')
    .filter({ has: page.getByRole('img', { name: 'Superseded' }) });
  await history.first().waitFor();
  expect((await history.allInnerTexts()).map((text) => text.split('\n')[0])).toEqual(undone);
  await says(page, 'An earlier run was committed to this branch');
  await button(page, 'Approve').click();
  await says(page, 'Committed to a new branch');
  const branch = await page.locator('code', { hasText: /^sluice\// }).innerText();
  expect(repo.file(branch, 'notes.txt')).toBe('line');

  const other = await page.context().newPage();
  await other.goto('/');
  await says(region(other, 'Ended'), 'Add a line');
  await choose(page, 'Archive');
  await other.getByText('Add a line').waitFor({ state: 'detached' });
  await other.getByRole('link', { name: 'Archived' }).click();
  await says(other, 'Add a line');
  await inspect(other, 'archive');
  await choose(page, 'Unarchive');
  await other.getByText('Nothing is archived.').waitFor();

  await other.goto(`/tasks/${task.id}`);
  await choose(other, 'Delete…');
  await other.getByRole('dialog').getByText(`The branch ${branch} stays.`).waitFor();
  await button(other, 'Delete').click();
  await other.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.getByRole('heading', { name: 'This task was deleted' }).waitFor();
  await page.getByRole('link', { name: 'Go to the inbox' }).click();
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.getByText('Add a line').waitFor({ state: 'detached' });
  expect(await page.getByText('Reconnecting…').count()).toBe(0);
  expect(repo.file(branch, 'notes.txt')).toBe('line');
});

test('the inbox pauses and resumes every task', async () => {
  const tasks = await Promise.all(['First', 'Second'].map((title) => startTask(title, 'sleep 600')));
  const page = await signIn('desktop');
  await says(region(page, 'Active'), 'Second');
  expect(await button(page, 'Resume all').count()).toBe(0);
  await button(page, 'Pause all').click();
  await button(page, 'Pause all').waitFor({ state: 'detached' });
  expect(await region(page, 'Needs you').getByText('The task is paused.').count()).toBe(2);
  await button(page, 'Resume all').click();
  await button(page, 'Resume all').waitFor({ state: 'detached' });
  expect(await region(page, 'Active').getByRole('listitem').count()).toBe(2);
  await Promise.all(tasks.map(cancel));
});

test('a second runner is paired, given a task, drained and revoked', async () => {
  const clone = join(scratch(), 'clone');
  repo.git('clone', '-q', '.', clone);
  const remote = makeSluice({ config: { labels: ['gpu'], capacity: 2 } });
  const launch = (...args) => {
    const child = remote.launch(args);
    onTestFinished(() => child.kill());
    return child;
  };
  const pairing = launch('runner', 'pair', sluice.url, '--name', 'attic');
  const paired = once(pairing, 'exit');
  const [code] = String(await once(pairing.stderr, 'data')).match(/\w{4}-\w{4}/);

  const page = await signIn('desktop', '/runners');
  await says(page, `sluice runner pair ${sluice.url}`);
  await page.getByRole('link', { name: 'Enter the code' }).click();
  await page.getByLabel('Code').fill('0000-0000');
  await button(page, 'Continue').click();
  await says(page, 'That pairing code is wrong, used or expired.');
  await inspect(page, 'pair');
  await page.getByLabel('Code').fill(code.toLowerCase());
  await button(page, 'Continue').click();
  await page.getByRole('heading', { name: 'Pair attic?' }).waitFor();
  await button(page, 'Pair this machine').click();
  await page.getByRole('link', { name: 'See the runners' }).click();
  const card = page.getByRole('article', { name: 'attic' });
  await says(card, 'It has not connected yet.');
  await paired;
  await remote.cli(['allow', clone]);
  const runner = launch('runner', 'start');
  await card.getByText(/0 of 2 running · [\d.]+ GB free · v\d/).waitFor();
  await says(card, 'gpu');

  await page.getByRole('link', { name: 'New task' }).click();
  await page.getByLabel('Runner', { exact: true }).selectOption('attic');
  const repository = page.getByLabel('Repository', { exact: true });
  expect(await repository.inputValue()).toBe(clone);
  await repository.fill(repo.path);
  await says(page, 'Run this on the runner’s machine:');
  expect(await button(page, 'Allow this repository').count()).toBe(0);
  await repository.fill(clone);
  await page.getByLabel('Agent', { exact: true }).selectOption('shell');
  await page.getByLabel('What should change?').fill(scripted('echo hello > greeting.txt', 'Greet'));
  await region(page, 'Checks').waitFor();
  await inspect(page, 'pick-runner');
  await button(page, 'Start task').click();
  await says(page, 'Needs approval');
  const placed = page.getByTitle('Runner', { exact: true });
  expect((await placed.innerText()).trim()).toBe('attic');
  await choose(page, 'Move to another runner…');
  await button(page, 'Move').click();
  await placed.getByText('attic').waitFor({ state: 'detached' });
  await button(page, 'Approve').click();
  await says(page, 'Committed to a new branch');
  expect(repo.file(await page.locator('code', { hasText: /^sluice\// }).innerText(), 'greeting.txt')).toBe(
    'hello',
  );

  const busy = await startTask('Keep busy', 'echo started; sleep 600');
  await page.goto(`/tasks/${busy.id}`);
  await says(region(page, 'Transcript'), 'started');
  await choose(page, 'Move to another runner…');
  await button(page, 'Move').click();
  await says(page, 'Moving to attic…');
  await choose(page, 'Pause');
  await placed.getByText('attic').waitFor();

  // Only the second runner has this repository, so its task has nowhere to go.
  const lone = makeRepository({ 'lone.txt': '' });
  await remote.cli(['allow', lone.path]);
  const stuck = await startTask('Stay in the attic', 'sleep 600', { repo: lone.path, runner: 'attic' });
  await page.goto('/runners');
  await choose(card, 'Drain', 'Actions for attic');
  await card.getByText('No other runner can take the task.').waitFor();
  await says(card, 'Handing over 1 task. 1 task stayed here:');
  await says(card, 'Draining');
  await inspect(page, 'runners');
  await card.getByRole('link', { name: 'Stay in the attic' }).click();
  await choose(page, 'Move to another runner…');
  await button(page, 'Move').click();
  await says(page.getByRole('dialog'), 'No other runner can take the task.');
  await button(page, 'Back').click();

  runner.kill();
  await says(page, 'The runner is not connected.');
  await says(page, 'Queued');
  await page.getByRole('link', { name: 'Inbox' }).click();
  await says(region(page, 'Active'), 'The runner is not connected.');
  expect(await page.getByRole('link', { name: 'See the runners' }).count()).toBe(0);
  await page.getByRole('link', { name: 'Runners' }).click();
  await card.getByText('Last seen just now').waitFor();
  await choose(card, 'Undrain', 'Actions for attic');
  await card.getByText('Draining').waitFor({ state: 'detached' });
  await choose(card, 'Revoke…', 'Actions for attic');
  await button(page.getByRole('dialog'), 'Revoke').click();
  await card.waitFor({ state: 'detached' });
  await Promise.all([busy, stuck].map(cancel));
});

test('a runner that is too old or has a problem says what to do', async () => {
  const page = await signIn('phone');
  const [runner] = await (await sluice.api('/api/runners')).json();
  const machine = { ...runner.machine, problem: failure('sandbox.unavailable', 'Install bubblewrap') };
  await page.route('/api/runners', (route) =>
    route.fulfill({ json: [{ ...runner, machine, missing: ['handover@1'] }] }),
  );
  await page.reload();
  await page.getByRole('link', { name: 'See the runners' }).click();
  const card = page.getByRole('article');
  await says(card, 'Install bubblewrap.');
  expect(await card.innerText()).toMatch(/Upgrade Sluice on this machine.*handover@1/s);
  await inspect(page, 'troubled-runner');
});

test('endless output leaves the tab bounded', async () => {
  const task = await startTask(
    'Flood',
    'n=0; while :; do seq -f %0100.0f $((n + 1)) $((n += 2000)); sleep 0.02; done',
  );
  const page = await signIn('desktop', `/tasks/${task.id}`);
  const devtools = await page.context().newCDPSession(page);
  const newestLine = () =>
    region(page, 'Transcript').evaluate((box) => Number(box.textContent.split('\n').at(-2) ?? 0));

  async function measureAt(line) {
    await expect.poll(newestLine).toBeGreaterThan(line);
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    const drawn = await page.evaluate(() => ({
      elements: document.querySelectorAll('*').length,
      characters: document.body.textContent.length,
    }));
    return { usedSize, ...drawn };
  }
  const early = await measureAt(10_000);
  const late = await measureAt((await newestLine()) + 80_000);
  await cancel(task);
  // Eight megabytes arrived in between.
  expect(late.usedSize - early.usedSize).toBeLessThan(4_000_000);
  expect(late.elements).toBeLessThan(early.elements + 50);
  expect(late.characters).toBeLessThan(MAX_FRAME_BYTES);
});

test('an open task rides out a killed control plane and a restart of the whole service', async () => {
  const task = await startTask('Count', 'n=0; while :; do echo $((n += 1)); sleep 0.05; done');
  const page = await signIn('phone', `/tasks/${task.id}`);
  let loads = 0;
  page.on('load', () => loads++);
  const outputs = region(page, 'Transcript').locator('pre', { hasText: /^\d/ });
  // Only the rows in sight are drawn, so the box is let grow.
  await region(page, 'Transcript').evaluate((box) => box.style.setProperty('max-height', 'none'));
  const runs = async () =>
    (await outputs.allTextContents())
      .join('')
      .split(/^(?=1$)/m)
      .map((run) => run.trim().split('\n').map(Number));
  const printed = async () => (await runs()).flat().length;
  const reconnecting = page.getByText('Reconnecting…');

  async function rideOut(stop, start) {
    await Promise.all([stop(), reconnecting.waitFor()]);
    const before = await printed();
    await start?.();
    await reconnecting.waitFor({ state: 'detached' });
    await expect.poll(printed).toBeGreaterThan(before + 10);
  }
  await outputs.first().waitFor();
  const { pid, port } = sluice.record();
  await rideOut(() => killParts(pid, 'control-plane'));
  expect(await runs()).toHaveLength(1);
  await rideOut(sluice.stop, () => sluice.up('--port', String(port)));

  // The restart ended the agent, so a second run counts from one again.
  await expect.poll(runs).toHaveLength(2);
  for (const run of await runs()) expect(run).toEqual(run.map((_, index) => index + 1));
  expect(loads).toBe(0);
  await choose(page, 'Pause');
  await says(page, 'Paused');
});

test.each(['desktop', 'phone'])(
  'on a %s, an archive becomes a repository, whose task is pushed',
  async (device) => {
    const archive = join(scratch(), 'project.zip');
    repo.git('archive', '-o', archive, 'HEAD');
    const page = await signIn(device, '/new');
    await button(page, 'A new repository…').click();
    await page.getByLabel('Name').fill(`from-${device}`);
    await page.getByLabel('Start from').selectOption('The go starter');
    await says(page, 'go mod init "$PACKAGE"');
    await inspect(page, 'starter');
    await page.getByLabel('Start from').selectOption('A zip or tar file');
    await page.getByLabel('Archive').setInputFiles(archive);
    await inspect(page, 'upload');
    await button(page, 'Make it').click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });

    const made = await page.getByLabel('Repository').inputValue();
    expect(made).toBe(join(process.env.HOME, 'sluice-projects', `from-${device}`));
    repo.git('-C', made, 'remote', 'add', 'origin', repo.path);
    await page.getByLabel('What should change?').fill(scripted('touch a.txt'));
    await button(page, /Start task/).click();
    await choose(page, 'Give it high priority');
    await says(page, 'High priority');
    await button(page, /^Approve/).click();
    await button(page, 'Push').waitFor();
    await inspect(page, 'committed');
    await button(page, 'Push').click();
    await says(page, 'Pushed to origin');
  },
);
