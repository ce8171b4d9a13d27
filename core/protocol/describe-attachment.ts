import type { Attachment } from './attachments.ts';
import { byteSize, plural } from './text.ts';

/** Such as "12 files, 3.4 MiB, text from 2 documents". */
export function describeAttachment({ kind, bytes, files, texts }: Attachment): string {
  const isMany = kind === 'folder' || kind === 'archive';
  return [
    isMany && plural(files, 'file'),
    byteSize(bytes),
    texts > 0 && (isMany ? `text from ${plural(texts, 'document')}` : 'text extracted'),
  ]
    .filter(Boolean)
    .join(', ');
}
