import * as z from 'zod';
import { SECRET_KEY_FILE } from '../service/secret-key.ts';

/** Raise it when an older Sluice would misread what a backup holds, and keep a sample of each. */
export const FORMAT = 1;

/** The first entry of a gzipped tar file in every format, so that any version can tell what it has met. */
export const MANIFEST = 'sluice-backup.json';

export const Manifest = z.object({ format: z.int(), version: z.string(), createdAt: z.string() });
export type Manifest = z.infer<typeof Manifest>;

/** The parts of the data folder that a backup holds as they are. */
export const COPIED = [
  'attachments',
  'clones',
  'demo',
  'allowed',
  'trust',
  'spend',
  'choices.json',
  'runner.yaml',
  SECRET_KEY_FILE,
];

/** All that a restore replaces. */
export const CONTENTS = ['control-plane', 'journals', 'repositories', ...COPIED];
