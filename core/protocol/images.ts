const TYPES = new Map(
  Object.entries({
    png: 'png',
    jpg: 'jpeg',
    jpeg: 'jpeg',
    gif: 'gif',
    webp: 'webp',
    avif: 'avif',
    ico: 'x-icon',
    bmp: 'bmp',
    svg: 'svg+xml',
  }),
);

/** The media type of an image that a browser can show, by its name. */
export function imageTypeOf(path: string): string | undefined {
  const type = TYPES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');
  return type && `image/${type}`;
}
