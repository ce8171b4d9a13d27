import { imageTypeOf } from '../core/protocol/images.ts';

/** Opened by itself, an SVG would be a page of this origin. These make a file a download that can run and load nothing. */
export function inertHeaders(path: string): Record<string, string> {
  return {
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    'content-disposition': 'attachment',
    'content-type': imageTypeOf(path) ?? 'application/octet-stream',
  };
}
