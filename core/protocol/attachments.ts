import * as z from 'zod';
import { ATTACHMENT_LIMITS } from './constants.ts';

/** Made up by whoever uploads it. Safe as a folder's name. */
export const AttachmentId = z.string().regex(/^[0-9a-z]{12}$/, "expected an attachment's id");
export const AttachmentIds = z.array(AttachmentId).max(ATTACHMENT_LIMITS.count);

/** What the runner made of an upload. The bytes stay there. */
export const Attachment = z.object({
  id: AttachmentId,
  /** As it was on the person's machine. Untrusted. */
  name: z.string().max(255),
  kind: z.enum(['file', 'image', 'document', 'folder', 'archive']),
  /** Once unpacked. */
  bytes: z.number(),
  files: z.number(),
  /** How many of its documents have had their text extracted. */
  texts: z.number(),
  /** It is or holds an image, or a document with no text. */
  needsVision: z.boolean(),
  /** What was dropped or could not be read. They quote names, and are untrusted. */
  notes: z.array(z.string().max(2000)).max(20),
});
export type Attachment = z.infer<typeof Attachment>;

/** Says what was uploaded under `id`: one file or, with `files`, a folder's files one after another. */
export const Uploaded = z.strictObject({
  id: AttachmentId,
  name: z.string().max(4096),
  bytes: z.int().min(0),
  files: z
    .array(z.strictObject({ path: z.string().max(4096), bytes: z.int().min(0) }))
    .max(ATTACHMENT_LIMITS.files)
    .optional(),
});
export type Uploaded = z.infer<typeof Uploaded>;
