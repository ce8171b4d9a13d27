import type { TranscriptPage } from '../../../core/protocol/api.ts';
import { wordsOf } from '../../../core/protocol/find.ts';
import { previewPath } from '../../../core/protocol/preview.ts';
import type { NewShare, Scope, Share, SharedTask } from '../../../core/protocol/shares.ts';
import { plural } from '../../../core/protocol/text.ts';
import type { Chunk } from '../../../core/protocol/transcript.ts';
import { type Client, connect, taskPath } from '../client.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson, say, styled } from '../terminal.ts';

interface Options extends Output, Partial<Scope> {
  /** In seconds. */
  expires?: number;
  preview?: boolean;
  list?: boolean;
  revoke?: boolean;
}

export async function share(id: string, options: Options): Promise<void> {
  const { diff = false, transcript = false, expires, json } = options;
  const [client, path] = [await connect(), taskPath(id, 'shares')];
  if (options.revoke) return revoke(client, path, options);
  if (options.list) return list(client, path, options);
  if (options.preview) return preview(client, previewPath(taskPath(id), { diff, transcript }), options);

  const made = await client.post<Share>(path, { diff, transcript, seconds: expires } satisfies NewShare);
  if (json) return printJson(made);
  print(made.url);
  const { scope } = await client.get<SharedTask>(previewPath(taskPath(id), made));
  if (transcript && !scope.transcript)
    say('The transcript is left out, because the task has had attachments.');
  say(
    `Anyone with it can see ${describe({ ...made, ...scope })}. End it with \`sluice share ${id} --revoke\`.`,
  );
  if (made.url.startsWith('http://'))
    say('It works only on this machine. See `sluice deploy`, or `sluice up --public-url`.');
}

function describe({ diff, transcript, expiresAt }: Share): string {
  const parts = ['request', 'steps', 'checks', diff && 'diff', transcript && 'transcript'].filter(
    (part) => part !== false,
  );
  return `the ${new Intl.ListFormat('en').format(parts)} until ${new Date(expiresAt).toLocaleString()}`;
}

async function revoke(client: Client, path: string, { json }: Output): Promise<void> {
  const { revoked }: { revoked: number } = JSON.parse(await client.send('DELETE', path));
  if (json) printJson({ revoked });
  else print(revoked > 0 ? `Revoked ${plural(revoked, 'link')}.` : 'The task has no link.');
}

async function list(client: Client, path: string, { json }: Output): Promise<void> {
  const links = await client.get<Share[]>(path);
  if (json) return printJson(links);
  if (links.length === 0) print('The task has no link.');
  for (const link of links) print(link.url, styled('dim', `  By ${oneLine(link.by)}: ${describe(link)}`));
}

async function preview(client: Client, path: string, { json }: Output): Promise<void> {
  const task = await client.get<SharedTask>(path);
  const diff = task.scope.diff ? await client.send('GET', `${path}/diff`) : null;
  const chunks = task.scope.transcript ? await allChunks(client, path) : null;
  if (json) return printJson({ task, diff, chunks });

  const entries = chunks?.flatMap((chunk) => chunk.entries);
  const sections = {
    Request: task.request,
    Steps: task.steps.map(({ title, status }) => `${oneLine(title)}: ${status}`).join('\n'),
    Checks: task.checks
      .map(({ name, command, verdict, detail }) => `${name} (${command}): ${verdict}\n${detail}`.trim())
      .join('\n'),
    Warnings: task.warnings.map(({ message }) => message).join('\n'),
    Diff: diff,
    Transcript: entries?.map((entry) => wordsOf(entry) + (entry.type === 'output' ? '' : '\n')).join(''),
  };
  for (const [title, text] of Object.entries(sections))
    if (text) print(styled('bold', title), text.trimEnd(), '');
  say('No link was made.');
}

async function allChunks(client: Client, path: string): Promise<Chunk[]> {
  const all: Chunk[] = [];
  for (let more = true; more; ) {
    const page = await client.get<TranscriptPage>(`${path}/transcript?after=${all.length}`);
    all.push(...page.chunks);
    more = page.more;
  }
  return all;
}
