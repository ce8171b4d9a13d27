/** Half of Cloudflare's limit on a row, so that a request fits in one together with its prompt. */
export const MAX_BODY = { bytes: 1024 * 1024, words: '1 MiB' } as const;

/** The id of the runner that `sluice up` starts. */
export const LOCAL_RUNNER = 'local';

export const MAX_UPLOAD = { bytes: 2 ** 30, words: '1 GiB' } as const;

/** A runner answers a query within this time, if only to say that it is not done. */
export const ANSWER_SOON_MS = 20_000;
