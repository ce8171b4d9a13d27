import { createRoute } from '@hono/zod-openapi';
import { PushSettings, Subscribe, Topic } from '../../core/protocol/push.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { workspaceObject } from '../../durable-objects/stubs.ts';
import { needs } from '../auth/caller.ts';
import { database } from '../db/database.ts';
import {
  type Device,
  deleteSubscription,
  listDevices,
  saveSubscription,
  subscriptionOf,
} from '../db/subscriptions.ts';
import { type ApiContext, gives, Nothing, router, takes } from '../route.ts';

async function thisDevice(c: ApiContext): Promise<Device | undefined> {
  return (await listDevices(database(c.env), c.var.caller.token.id))[0];
}

export const pushRoutes = router();

pushRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/push',
    middleware: needs('account'),
    responses: gives(PushSettings, "This device's notifications"),
  }),
  async (c) => {
    const [device, publicKey] = await Promise.all([thisDevice(c), workspaceObject(c.env).pushKey()]);
    const subscribed = device && {
      endpoint: (await subscriptionOf(c.env, device)).endpoint,
      topics: device.topics,
    };
    return c.json({ publicKey, subscribed: subscribed ?? null }, 200);
  },
);

pushRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/push',
    middleware: needs('account'),
    request: takes(Subscribe),
    responses: gives(Nothing, 'This device gets notifications'),
  }),
  async (c) => {
    const { topics = (await thisDevice(c))?.topics ?? [...Topic.options], ...subscription } =
      c.req.valid('json');
    await saveSubscription(
      c.env,
      { tokenId: c.var.caller.token.id, origin: c.var.origin, topics },
      subscription,
    );
    return c.json({}, 200);
  },
);

pushRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/push',
    middleware: needs('account'),
    responses: gives(Nothing, 'This device gets none'),
  }),
  async (c) => {
    const device = await thisDevice(c);
    if (device) await deleteSubscription(database(c.env), device);
    return c.json({}, 200);
  },
);

pushRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/push/test',
    middleware: needs('account'),
    responses: gives(Nothing, "The device's push service has taken a notice"),
  }),
  async (c) => {
    const device = (await thisDevice(c)) ?? fail('push.off');
    const { fate, why } = await workspaceObject(c.env).tryPush(device);
    if (fate !== 'taken') fail(fate === 'gone' ? 'push.off' : 'push.undelivered', why);
    return c.json({}, 200);
  },
);
