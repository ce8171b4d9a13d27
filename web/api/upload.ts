import type { Api } from '../../core/protocol/upload.ts';
import { failedWith, post } from './http.ts';

const RETRY = { times: 3, afterMs: 1000 };
/** A call takes only so many arguments. */
const BYTES_PER_CALL = 8192;

/** Every call of an upload is safe to repeat, so a brief gap need not cost all that was sent. */
async function postThroughGaps<T>(path: string, body: object, triesLeft = RETRY.times): Promise<T> {
  try {
    return await post<T>(path, body);
  } catch (error) {
    if (triesLeft === 0 || !failedWith(error, 'service.down')) throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY.afterMs));
    return postThroughGaps(path, body, triesLeft - 1);
  }
}

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += BYTES_PER_CALL)
    binary += String.fromCharCode(...bytes.subarray(start, start + BYTES_PER_CALL));
  return btoa(binary);
}

export const uploadApi: Api = { post: postThroughGaps, toBase64 };
