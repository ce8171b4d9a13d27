import type { Remark } from '../../core/protocol/common.ts';
import type { ConfirmingTest } from '../../core/protocol/review.ts';
import { someOf } from '../../core/protocol/text.ts';
import type { Git } from '../git/git.ts';

/** The base does not have a test that confirms a finding, so no other warning would notice its loss. */
export async function alteredTests(git: Git, tree: string, kept: ConfirmingTest[]): Promise<Remark[]> {
  const altered: string[] = [];
  for (const { path, blob } of kept) {
    const { stdout } = await git.attempt(['rev-parse', '--verify', '--quiet', `${tree}:${path}`]);
    if (String(stdout).trim() !== blob) altered.push(path);
  }
  const message = `The change edits or removes a test that confirmed a finding: ${someOf(altered)}.`;
  return altered.length > 0 ? [{ code: 'review.test_changed', message }] : [];
}
