/** Where the object that opens at `start` ends. Undefined if it never does. */
function endOfObject(text: string, start: number): number | undefined {
  let [depth, isInString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '\\') at++;
    else if (char === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

/** Models put prose, code and fences around JSON, however they are asked. A reply that was cut off gives nothing. */
export function objectsIn(reply: string): unknown[] {
  const texts = new Set<string>();
  const opening = /\{\s*"[\w-]+"\s*:/g;
  for (let found = opening.exec(reply); found; found = opening.exec(reply)) {
    const end = endOfObject(reply, found.index);
    if (end === undefined) return [];
    texts.add(reply.slice(found.index, end));
    opening.lastIndex = end;
  }
  return [...texts].flatMap((text) => {
    try {
      return [JSON.parse(text)];
    } catch {
      return [];
    }
  });
}
