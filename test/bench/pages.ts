import { newLink } from '../support/browser.ts';

/** A browser profile that is signed in. */
export async function signedInContext(browser, sluice, options = {}) {
  const context = await browser.newContext({ baseURL: sluice.url, ...options });
  const page = await context.newPage();
  await page.goto(await newLink(sluice));
  await page.waitForURL('/');
  await page.close();
  return context;
}

/** The longest task of the main thread, from the opening of `path` until `act` is done. */
export async function longestTask(context, path, act) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    // Browsers report no task that is shorter.
    globalThis.longest = 50;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        globalThis.longest = Math.max(globalThis.longest, duration);
    }).observe({ type: 'longtask' });
  });
  await page.goto(path);
  await act(page);
  const longest = await page.evaluate(() => globalThis.longest);
  await page.close();
  return longest;
}

/** Milliseconds from the start of the page's navigation to the first frame in which `isReady` holds there. */
export async function timeUntil(page, path, isReady) {
  await page.addInitScript(`globalThis.readyAt = new Promise((resolve) => {
    const look = () => ((${isReady})() ? resolve(performance.now()) : requestAnimationFrame(look));
    look();
  });`);
  await page.goto(path, { waitUntil: 'commit' });
  return page.evaluate(() => globalThis.readyAt);
}
