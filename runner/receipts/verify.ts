import { createPublicKey, verify } from 'node:crypto';
import { fail } from '../../core/protocol/reasons.ts';
import { Envelope, KEY_PREFIX, Statement, signedBytes } from '../../core/protocol/receipt.ts';
import { Git } from '../git/git.ts';

export async function verifyReceipt(
  bytes: Uint8Array,
  checkout: string,
  trustedKey: string | undefined,
): Promise<{ signer: string; statement: Statement }> {
  const { signer, statement } = openEnvelope(bytes);
  if (trustedKey !== undefined && signer !== trustedKey) fail('receipt.other_key', signer);

  const { gitCommit, gitTree } = statement.subject[0].digest;
  const git = Git.asUser(checkout).with({ GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1' });
  const { code, stdout } = await git.attempt([
    'rev-parse',
    '--verify',
    '--quiet',
    `${gitCommit}^{commit}^{tree}`,
  ]);
  if (code !== 0) fail('receipt.mismatch', `it has no commit ${gitCommit}`);
  if (String(stdout).trim() !== gitTree) fail('receipt.mismatch', 'the commit has another tree');
  if (!(await git.succeeds(['merge-base', '--is-ancestor', statement.predicate.base.commit, gitCommit])))
    fail('receipt.mismatch', 'the commit is not built on the base');
  return { signer, statement };
}

function openEnvelope(bytes: Uint8Array): { signer: string; statement: Statement } {
  try {
    const { payload, signatures } = Envelope.parse(JSON.parse(new TextDecoder().decode(bytes)));
    const [{ keyid, sig }] = signatures;
    const x = decode(keyid.slice(KEY_PREFIX.length), 'base64url').toString('base64url');
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(decode(payload, 'base64'));
    if (verify(null, signedBytes(text), key, decode(sig, 'base64')))
      return { signer: keyid, statement: Statement.parse(JSON.parse(text)) };
  } catch {}
  return fail('receipt.invalid');
}

/** Base64 has spare bits at its end, which could otherwise be edited unnoticed. */
function decode(text: string, encoding: 'base64' | 'base64url'): Buffer {
  const bytes = Buffer.from(text, encoding);
  return bytes.toString(encoding) === text ? bytes : fail('receipt.invalid');
}
