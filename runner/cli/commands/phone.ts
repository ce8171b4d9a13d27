import { renderUnicodeCompact } from 'uqr';
import { fail } from '../../../core/protocol/reasons.ts';
import { isLoopback } from '../../../core/protocol/site.ts';
import { signInLink } from '../browser.ts';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { print, printJson, styled } from '../terminal.ts';

export async function openOnPhone({ json }: Output): Promise<void> {
  const client = await connect();
  if (isLoopback(new URL(client.url))) fail('phone.unreachable', client.url);
  const url = await signInLink(client);
  if (json) return printJson({ url });
  const rows = renderUnicodeCompact(url, { border: 3 }).split('\n');
  print(
    ...rows.map((row) => styled('whiteOnBlack', row)),
    'Scan this with your phone. It signs one browser in as you, within 15 minutes.',
    styled('dim', url),
  );
}
