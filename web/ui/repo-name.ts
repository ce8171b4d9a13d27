import { reveal } from '../../core/protocol/text.ts';

export function repoName(path: string): string {
  return reveal(path.split('/').findLast(Boolean) ?? path);
}
