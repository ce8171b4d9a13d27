import { keepStart, someOf } from '../../core/protocol/text.ts';

const MAX_PATH_CHARS = 200;

/** One sentence about these files, or none if there are none. */
export function noteOn(what: string, paths: string[]): string[] {
  return paths.length > 0
    ? [`${what}: ${someOf(paths.map((path) => keepStart(path, MAX_PATH_CHARS)))}.`]
    : [];
}
