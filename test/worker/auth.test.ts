import { expect, test } from 'vitest';
import { networkOf } from '../../worker/auth/address.ts';
import { anyone, refuseUnguarded } from '../../worker/auth/guard.ts';
import { errorResponse } from '../../worker/errors.ts';
import { router } from '../../worker/route.ts';

test("a route without a guard is refused, also where a later route's guard matches its path", async () => {
  const app = router().onError(errorResponse).use(refuseUnguarded);
  app.get('/things/forgotten', (c) => c.text('Secret'));
  app.get('/things/:id', anyone, (c) => c.text('Open'));
  expect((await app.request('/things/forgotten')).status).toBe(404);
  expect((await app.request('/things/other')).status).toBe(200);
});

test.for([
  ['203.0.113.9', '203.0.113.9'],
  ['::ffff:203.0.113.9', '::ffff:203.0.113.9'],
  ['2001:db8::1', '2001:db8:0:0'],
  ['2001:0DB8:0:0:ffff:1:2:3', '2001:db8:0:0'],
  ['2001:db8::7:1:2:3:4', '2001:db8:0:7'],
])('%s is counted as %s', ([address, network]) => {
  expect(networkOf(address)).toBe(network);
});
