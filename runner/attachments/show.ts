import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { describeAttachment } from '../../core/protocol/describe-attachment.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { INSIDE, type Mount, pathIn, type Sandbox } from '../sandbox/sandbox.ts';
import { folderOf, PARTS, recordIn } from './store.ts';

/** An attachment, and the mount by which an agent sees it. */
export type Shown = Attachment & Mount;

/** Leaves out one that was removed after the job was sent, and fails on one that is lost. */
export function showAttachments(task: string, wanted: Pick<Attachment, 'id' | 'name'>[]): Shown[] {
  return wanted.flatMap(({ id, name }) => {
    const source = folderOf(id, task);
    if (!existsSync(source)) fail('attachment.lost', name);
    const attachment = recordIn(source);
    return attachment ? [{ ...attachment, source, target: join(INSIDE.attachments, id) }] : [];
  });
}

/** For a prompt: what each one is, where it and its text lie, and what is missing from it. */
export function listAttachments(shown: Shown[], sandbox: Sandbox): string {
  const entries = shown.map((attachment) => {
    const { name, kind, texts, needsVision, notes } = attachment;
    const at = (...parts: string[]): string => join(pathIn(sandbox, attachment), ...parts);
    const isMany = kind === 'folder' || kind === 'archive';
    return [
      `- ${name} (${kind}, ${describeAttachment(attachment)})`,
      isMany ? `Its files: ${at(PARTS.files)}/` : `Path: ${at(PARTS.files, name)}`,
      texts > 0 && (isMany ? `Their text: ${at(PARTS.text)}/` : `Its text: ${at(PARTS.text, `${name}.txt`)}`),
      needsVision && isMany && 'Some of them are pictures.',
      ...notes,
    ]
      .filter(Boolean)
      .join('\n  ');
  });
  return entries.join('\n');
}
