import type { Scope } from './shares.ts';

const PARTS = ['diff', 'transcript'] as const;

/** Where a sharer gets, under the same routes, exactly what a link of this scope would give. */
export function previewPath(taskPath: string, scope: Scope): string {
  return `${taskPath}/preview/${['summary', ...PARTS.filter((part) => scope[part])].join(',')}`;
}

export function scopeOfPreview(parts: string): Scope {
  const named = parts.split(',');
  return { diff: named.includes('diff'), transcript: named.includes('transcript') };
}
