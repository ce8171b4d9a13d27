import { spawn } from 'node:child_process';
import type { Client } from './client.ts';

/** A link that signs one browser in, once, and then leads to `path`. */
export async function signInLink(client: Client, path?: string): Promise<string> {
  const link = new URL((await client.post<{ url: string }>('/api/links')).url);
  if (path) link.searchParams.set('next', path);
  return link.href;
}

/** The link is always printed too, so a machine without a browser loses nothing. */
export function openInBrowser(url: string): void {
  const opener = process.env.BROWSER || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  spawn(opener, [url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
