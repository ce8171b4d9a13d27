import * as z from 'zod';
import { Hash, Remark } from './common.ts';
import { CheckResult, TestProof } from './evidence.ts';
import { AgentRun } from './jobs.ts';
import { Finding } from './review.ts';

export const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
export const KEY_PREFIX = 'ed25519:';

/** An in-toto statement about one delivered commit. */
export const Statement = z.object({
  _type: z.literal('https://in-toto.io/Statement/v1'),
  subject: z.tuple([z.object({ name: z.string(), digest: z.object({ gitCommit: Hash, gitTree: Hash }) })]),
  predicateType: z.literal('urn:sluice:receipt:v1'),
  predicate: z.object({
    task: z.object({ id: z.string(), title: z.string() }),
    base: z.object({ name: z.string(), commit: Hash }),
    checks: z.array(CheckResult.pick({ name: true, command: true, verdict: true, blocking: true })),
    warnings: z.array(Remark),
    proofs: z.array(TestProof),
    review: z
      .object({
        notReviewed: z.array(z.string()),
        findings: z.array(
          Finding.pick({ id: true, path: true, line: true, title: true, standing: true, disposition: true }),
        ),
      })
      .nullable(),
    agents: z.array(AgentRun.pick({ agent: true, model: true, costUsd: true }).extend({ step: z.string() })),
    /** `by` is null when `--yes` approved. */
    approval: z.object({ by: z.string().nullable(), at: z.iso.datetime() }),
  }),
});
export type Statement = z.infer<typeof Statement>;

/** A DSSE envelope. Its `keyid` is the public key itself, so that it can be checked offline. */
export const Envelope = z.strictObject({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.base64(),
  signatures: z.tuple([z.strictObject({ keyid: z.string().startsWith(KEY_PREFIX), sig: z.base64() })]),
});
export type Envelope = z.infer<typeof Envelope>;

/** What DSSE signs. */
export function signedBytes(payload: string): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  return encoder.encode(
    `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${encoder.encode(payload).length} ${payload}`,
  );
}
