import type { Envelope } from '../../../core/protocol/receipt.ts';
import { connect, taskPath } from '../client.ts';
import type { Output } from '../follow.ts';
import { print, printJson } from '../terminal.ts';

export async function receipt(
  id: string,
  { markdown, json }: Output & { markdown?: boolean },
): Promise<void> {
  const client = await connect();
  if (!markdown) return printJson(await client.get<Envelope>(taskPath(id, 'receipt')));
  const report = await client.send('GET', taskPath(id, 'report'));
  if (json) printJson({ report });
  else print(report.trimEnd());
}
