import { renderUnicodeCompact } from 'uqr';
import { connect } from '../client.ts';
import type { Output } from '../follow.ts';
import { print, printJson, styled } from '../terminal.ts';

export async function openOnPhone({ json }: Output): Promise<void> {
  const { url } = await (await connect()).post<{ url: string }>('/api/links', { phone: true });
  if (json) return printJson({ url });
  const rows = renderUnicodeCompact(url, { border: 3 }).split('\n');
  print(
    ...rows.map((row) => styled('whiteOnBlack', row)),
    'Scan this with your phone. It signs one browser in as you, within 15 minutes.',
    styled('dim', url),
  );
}
