/** Browsers keep service workers from plain-HTTP addresses other than loopback. */
export async function registerServiceWorker(): Promise<void> {
  await navigator.serviceWorker?.register('/service-worker.js');
}
