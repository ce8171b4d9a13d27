import { createPublicKey, verify } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { verifyReceipt } from '../../runner/receipts/verify.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice, scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();
const repo = makeRepository(withChecks({ test: 'true | true' }));
const title = '修复 `it` <img src=x> | @everyone';
const task = await sluice.json('run', scripted('touch a', title), '--repo', repo.path, '--yes');
const receipt = (await sluice.cli(['receipt', task.id])).stdout;

/** With a data folder in which no service has ever run. */
const verifyOffline = (text, ...options) =>
  makeSluice().json('verify', join(scratch({ receipt: text }), 'receipt'), '--repo', repo.path, ...options);

test('a receipt is a DSSE envelope around an in-toto statement, with no path of the runner in it', () => {
  const { payload, payloadType, signatures } = JSON.parse(receipt);
  const body = Buffer.from(payload, 'base64');
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: signatures[0].keyid.slice(8) },
  });
  const signed = Buffer.concat([Buffer.from(`DSSEv1 28 ${payloadType} ${body.length} `), body]);
  expect(verify(null, signed, key, Buffer.from(signatures[0].sig, 'base64'))).toBe(true);
  expect(JSON.parse(body)).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ name: task.branch, digest: { gitCommit: task.commit, gitTree: task.tree } }],
    predicate: {
      base: { commit: repo.git('rev-parse', 'main') },
      checks: [{ name: 'test', verdict: 'passed' }],
      agents: [{ agent: 'shell', step: 'implement' }],
      approval: { by: null },
    },
  });
  expect(String(body)).not.toContain(repo.path);
});

test('verify names the key, also for a file that Windows saved, and can insist on it', async () => {
  const { valid, key } = await verifyOffline(`\uFEFF${receipt.replaceAll('\n', '\r\n')}`);
  expect([valid, key]).toEqual([true, JSON.parse(receipt).signatures[0].keyid]);
  expect((await verifyOffline(receipt, '--key', key)).code).toBe(0);
  const refused = await verifyOffline(receipt, '--key', 'ed25519:another');
  expect([refused.code, refused.error.code]).toEqual([1, 'receipt.other_key']);
  expect((await verifyOffline(receipt, '--repo', makeRepository({}).path)).error.code).toBe(
    'receipt.mismatch',
  );
});

test('any edit of one character is noticed', async () => {
  const text = JSON.stringify(JSON.parse(receipt));
  const nearEnds = [...text.matchAll(/\w=*"/g)].map(({ index }) => index);
  const edit = fc.tuple(
    fc.oneof(fc.nat(text.length - 1), fc.constantFrom(...nearEnds)),
    fc.constantFrom(...'ABCQghw019+/_'),
  );
  const isNoticed = async ([at, char]) => {
    fc.pre(text[at] !== char);
    const edited = Buffer.from(text.slice(0, at) + char + text.slice(at + 1));
    await expect(verifyReceipt(edited, repo.path)).rejects.toThrow('edited');
  };
  await fc.assert(fc.asyncProperty(edit, isNoticed), { seed: 1, numRuns: 1000 });
});

test("the report keeps users' text as text", async () => {
  const { stdout } = await sluice.cli(['receipt', task.id, '--markdown']);
  expect(stdout).toContain('# `` 修复 `it` <img src=x> \\| @everyone ``\n');
  expect(stdout).toContain('| ` test ` | ` true \\| true ` | passed |');
});

test('a task that has not been delivered has no receipt', async () => {
  const { id } = await sluice.run(repo, 'touch b');
  expect((await sluice.json('receipt', id)).error.code).toBe('receipt.not_delivered');
});

test('detected checks can be saved, and then mean the same', async () => {
  const project = makeRepository({ 'package.json': '{"scripts":{"test":"node t","lint":"node l"}}' });
  const found = await sluice.json('checks', '--repo', project.path, '--save');
  expect(found).toMatchObject([{ name: 'lint' }, { name: 'test', after: [] }]);
  expect((await sluice.json('checks', '--repo', project.path, '--save')).error.code).toBe('checks.not_saved');
  project.commit({ 'package.json': '{}' });
  expect(await sluice.json('checks', '--repo', project.path)).toEqual(found);
});

test("a monorepo folder's checks are saved in that folder", async () => {
  const project = makeRepository({
    Makefile: 'lint:\n\ttrue\n',
    'api/package.json': '{"scripts":{"test":"node t"}}',
  });
  await sluice.json('checks', '--repo', `${project.path}/api`, '--save');
  expect(readFileSync(`${project.path}/api/.sluice/config.yaml`, 'utf8')).toMatch(
    /^checks:\n {2}test: "npm.* test"\n$/,
  );
});

// Last, because it stops the service.
test('the signing key is stored sealed, and comes back with a backup', async () => {
  const { keyid } = JSON.parse(receipt).signatures[0];
  const file = join(scratch(), 'backup.tar.gz');
  await sluice.cli(['backup', file]);
  await sluice.stop();
  // The private key is stored with its public half.
  expect(gunzipSync(readFileSync(file)).includes(keyid.slice(8))).toBe(false);

  const restored = makeSluice();
  onTestFinished(() => restored.stop());
  await restored.cli(['restore', file]);
  await restored.up();
  expect((await restored.json('receipt', task.id)).signatures[0].keyid).toBe(keyid);

  await restored.stop();
  writeFileSync(join(restored.home, 'secret.key'), 'another key');
  await restored.up();
  expect((await restored.json('receipt', task.id)).error.code).toBe('secret.wrong_key');
});
