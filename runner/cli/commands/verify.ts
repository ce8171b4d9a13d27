import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fail, SluiceError } from '../../../core/protocol/reasons.ts';
import { headline } from '../../../core/protocol/verdicts.ts';
import { findCheckout } from '../../git/locate.ts';
import { verifyReceipt } from '../../receipts/verify.ts';
import type { Output } from '../follow.ts';
import { describeFailure, oneLine, print, printJson, say, styled } from '../terminal.ts';

type Options = Output & { repo?: string; key?: string };

export async function verify(file: string, { repo = '.', key, json }: Options): Promise<void> {
  const bytes = await readFile(file).catch(() => fail('request.invalid', `${file} cannot be read`));
  const checkout = await findCheckout(resolve(repo));
  try {
    const { signer, statement } = await verifyReceipt(bytes, checkout, key);
    const { checks, warnings, approval } = statement.predicate;
    if (json) return printJson({ valid: true, key: signer, statement });
    print(
      styled(
        'green',
        `The receipt is unchanged, and matches commit ${statement.subject[0].digest.gitCommit}.`,
      ),
      oneLine(`${headline(checks)} Approved by ${approval.by ?? '--yes'} at ${approval.at}.`),
      ...warnings.map(({ message }) => styled('yellow', `Warning: ${oneLine(message)}`)),
      `Signed by ${signer}`,
      ...(key
        ? []
        : [styled('dim', 'Anyone can make a key. To accept only one that you trust, give --key.')]),
    );
  } catch (error) {
    if (!(error instanceof SluiceError)) throw error;
    if (json) printJson({ valid: false, error: error.failure });
    else say(...describeFailure(error.failure));
    process.exitCode = 1;
  }
}
