import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const FLAGS = { present: 0x01, verified: 0x04, withKey: 0x40 };
const sha256 = (data) => createHash('sha256').update(data).digest();
const base64 = (bytes) => Buffer.from(bytes).toString('base64url');

/** One passkey in software. Like those that sync between devices, it keeps no counter. */
export function makePasskey(site, id = randomBytes(16)) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const header = (flags) => Buffer.concat([sha256(new URL(site).hostname), Buffer.of(flags, 0, 0, 0, 0)]);
  const clientData = (type, { challenge }, origin) =>
    Buffer.from(JSON.stringify({ type, challenge, origin }));
  const credential = (response) => ({ id: base64(id), rawId: base64(id), type: 'public-key', response });

  return {
    id,
    create(options) {
      const x = Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url');
      const coseKey = isoCBOR.encode(
        new Map([
          [1, 1],
          [3, -8],
          [-1, 6],
          [-2, x],
        ]),
      );
      const authData = Buffer.concat([
        header(FLAGS.present | FLAGS.verified | FLAGS.withKey),
        Buffer.alloc(16),
        Buffer.of(0, id.length),
        id,
        coseKey,
      ]);
      return credential({
        clientDataJSON: base64(clientData('webauthn.create', options, site)),
        attestationObject: base64(
          isoCBOR.encode(
            new Map([
              ['fmt', 'none'],
              ['attStmt', new Map()],
              ['authData', authData],
            ]),
          ),
        ),
      });
    },
    get(options, { origin = site, verified = true } = {}) {
      const authData = header(FLAGS.present | (verified ? FLAGS.verified : 0));
      const data = clientData('webauthn.get', options, origin);
      return credential({
        clientDataJSON: base64(data),
        authenticatorData: base64(authData),
        signature: base64(sign(null, Buffer.concat([authData, sha256(data)]), privateKey)),
      });
    },
  };
}
