import { Request } from 'miniflare';
import { expect, test, vi } from 'vitest';
import { sendOut } from '../../runner/service/outbound.ts';
import { serve, trustedCertificate } from './network/servers.ts';

vi.mock('node:dns', () => import('./network/loopback-dns.ts'));

test('the embedded control plane does not follow a public name into this machine', async () => {
  const name = 'push.example.com';
  const { url, requests } = await serve(undefined, { name, tls: await trustedCertificate(name) });
  expect((await sendOut(new Request(url, { method: 'POST', body: 'a' }))).status).toBe(502);
  expect(requests).toEqual([]);
});
