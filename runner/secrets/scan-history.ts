import { createInterface } from 'node:readline';
import { type Git, gitFailure } from '../git/git.ts';
import { hiddenPaths } from './hidden-paths.ts';

/** Whether any object of these commits lies at a hidden path. A scan that fails is an error, and never a no. */
export async function holdsHiddenFile(git: Git, revisions: string[], signal?: AbortSignal): Promise<boolean> {
  const hidden = hiddenPaths();
  const args = ['rev-list', '--objects', '--filter=object:type=blob', '--ignore-missing', '--stdin'];
  let found = false;
  const { code, stderr } = await git.attempt(
    args,
    { input: `${revisions.join('\n')}\n`, signal },
    async (stdout) => {
      for await (const line of createInterface(stdout.setEncoding('latin1'))) {
        found ||= line.includes(' ') && hidden.includes(line.slice(line.indexOf(' ') + 1));
      }
      return Buffer.alloc(0);
    },
  );
  return code === 0 ? found : gitFailure(args, stderr);
}
