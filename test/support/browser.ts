import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const SCREENSHOTS = join(import.meta.dirname, '../../test-results');

export const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error('The dashboard tests need `chromium` on PATH.');
  // Playwright's own flags already keep Chromium off the network in the background.
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** A page in a new profile. The test fails if it throws, breaks its security policy or asks another origin. */
export async function openPage(browser, device, origin, options = {}) {
  // Under a service worker, a request now and then slips past `page.route`.
  const context = await browser.newContext({
    ...DEVICES[device],
    baseURL: origin,
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail')
      await page.screenshot({ path: join(SCREENSHOTS, `failed-${task.id}.png`) });
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export async function newLink(sluice) {
  const response = await sluice.api('/api/links', { body: {} });
  return (await response.json()).url;
}

export async function signedInPage(browser, sluice, device, next = '/', options = {}) {
  const page = await openPage(browser, device, sluice.url, options);
  const link = new URL(await newLink(sluice));
  link.searchParams.set('next', next);
  await page.goto(link.href);
  await page.waitForURL(next);
  return page;
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** In light and in dark: saves a screenshot, and expects no sideways scroll and nothing serious from axe. */
export async function inspect(page, name) {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  const { width } = page.viewportSize();
  expect(await page.evaluate(() => document.documentElement.scrollWidth), `width of ${name}`).toBe(width);

  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(SCREENSHOTS, `${name}-${width}-${colorScheme}.png`) });
    // Legacy mode saves a second page for each run, and differs only for frames.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // The two themes differ in nothing but colour.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect(serious, `axe on ${name} in ${colorScheme}`).toEqual([]);
  }
}
