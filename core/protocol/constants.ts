/** Half of Cloudflare's limit on a row, so that a request fits in one together with its prompt. */
export const MAX_BODY = { bytes: 1024 * 1024, words: '1 MiB' } as const;

/** The id of the runner that `sluice up` starts. */
export const LOCAL_RUNNER = 'local';

export const MAX_UPLOAD = { bytes: 2 ** 30, words: '1 GiB' } as const;

/** A runner answers a query within this time, if only to say that it is not done. */
export const ANSWER_SOON_MS = 20_000;

/** For the comments on lines that go with one rejection. */
export const COMMENT_LIMITS = { count: 100, chars: 2000, quoteChars: 200 } as const;

/** The most of a file or a diff that one answer from a runner carries. In base64 it still fits a frame. */
export const MAX_ANSWER_BYTES = 1_000_000;

/** For more context and for images in a diff. */
export const MAX_SHOWN_FILE = { bytes: 5_000_000, words: '5 MB' } as const;

/** `size` is that of one file, folder or archive, and `count` is for a task. */
export const ATTACHMENT_LIMITS = {
  size: { bytes: 256 * 2 ** 20, words: '256 MiB' },
  unpacked: { bytes: 512 * 2 ** 20, words: '512 MiB' },
  files: 500,
  count: 50,
} as const;
