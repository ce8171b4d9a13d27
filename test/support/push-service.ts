import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect } from 'vitest';
import { createAuthority } from '../../runner/network/authority.ts';
import { scratch } from './scratch.ts';

const HOST = 'push.example.com';
const fromBase64 = (text) => Buffer.from(text, 'base64url');
const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));

/** RFC 8291, as a browser does it. It shares no code with the library that encrypts. */
function decrypt(body, ecdh, auth) {
  const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), ecdh.getPublicKey(), senderKey]);
  const secret = derive(ecdh.computeSecret(senderKey), auth, info, 32);
  const cipher = createDecipheriv(
    'aes-128-gcm',
    derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16),
    derive(secret, salt, 'Content-Encoding: nonce\0', 12),
  ).setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

/** RFC 8292, as a push service does it. */
function expectSignedBy(publicKey, authorization) {
  const [, signed, signature, key] = authorization.match(/^vapid t=(\S+\.\S+)\.(\S+), k=(\S+)$/);
  expect(key).toBe(publicKey);
  const [x, y] = [1, 33].map((start) =>
    fromBase64(key)
      .subarray(start, start + 32)
      .toString('base64url'),
  );
  const signer = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  expect(
    verify('sha256', Buffer.from(signed), { key: signer, dsaEncoding: 'ieee-p1363' }, fromBase64(signature)),
  ).toBe(true);
  const { aud, sub, exp } = JSON.parse(fromBase64(signed.split('.')[1]));
  expect([aud, sub]).toEqual([`https://${HOST}`, expect.stringMatching(/^(mailto|https):/)]);
  expect(exp * 1000 - Date.now()).toSatisfy((left) => left > 0 && left <= 86_400_000);
}

/** A push service on loopback. `env` makes it Sluice's proxy, and every tunnel through that ends here. */
export async function startPushService() {
  const authority = await createAuthority();
  const arrivals = new EventEmitter();
  const service = https.createServer(await authority.issue(HOST), async (request, response) =>
    arrivals.emit(request.url, { headers: request.headers, body: await buffer(request) }, response),
  );
  const proxy = http.createServer().on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    service.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  return {
    env: {
      HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
      NODE_EXTRA_CA_CERTS: join(scratch({ 'ca.pem': authority.certificate }), 'ca.pem'),
    },
    close: () => void proxy.close(),

    /** A browser's end of a subscription. `statuses` are the service's next answers. */
    newDevice(publicKey) {
      const [path, ecdh, auth] = [`/${randomUUID()}`, createECDH('prime256v1'), randomBytes(16)];
      const keys = { p256dh: ecdh.generateKeys('base64url'), auth: auth.toString('base64url') };
      const [unread, statuses] = [[], []];
      arrivals.on(path, (push, response) => {
        unread.push(push);
        response.writeHead(statuses.shift() ?? 201).end();
      });
      return {
        subscription: { endpoint: `https://${HOST}${path}`, keys },
        statuses,
        unread,
        async next() {
          if (unread.length === 0) await once(arrivals, path);
          const { headers, body } = unread.shift();
          expectSignedBy(publicKey, headers.authorization);
          expect(headers).toMatchObject({
            'content-encoding': 'aes128gcm',
            ttl: '86400',
            topic: expect.stringMatching(/^[\w-]{1,32}$/),
          });
          expect(body.length).toBeLessThanOrEqual(4096);
          return decrypt(body, ecdh, auth);
        },
      };
    },
  };
}
