import icon from '../public/icon.svg?raw';
import page from './offline.html?raw';

/** Part of the worker itself, so that nothing is ever cached: no task, and no outdated dashboard. */
export function offlinePage(): Response {
  const nonce = crypto.randomUUID();
  const own = `'nonce-${nonce}'`;
  return new Response(page.replaceAll('NONCE', nonce).replace('ICON', icon), {
    status: 503,
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': `default-src 'none'; style-src ${own}; script-src ${own}; connect-src 'self'; frame-ancestors 'none'`,
    },
  });
}
