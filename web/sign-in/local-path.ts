/** `next` if it leads to a page of this origin, and else the inbox. */
export function localPath(next: string | undefined, origin: string): string {
  if (!next?.startsWith('/') || !URL.canParse(next, origin)) return '/';
  const url = new URL(next, origin);
  // Dot segments can leave a path such as //host, which the browser would read as another origin.
  return url.origin === origin && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}
