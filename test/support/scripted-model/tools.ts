import { posix } from 'node:path';
import { INSIDE } from '../../../runner/sandbox/sandbox.ts';

/** The call for a turn, with whichever of the CLIs' shell, read and edit tools is among those `offered`. */
export function toolOf({ shell, write, read }, offered) {
  const path = write && posix.resolve(INSIDE.worktree, write.path);
  const calls = shell
    ? { run_shell_command: { command: shell }, bash: { command: shell, description: 'A scripted command' } }
    : read
      ? { read_file: { file_path: read }, read: { filePath: read }, view: { path: read } }
      : write && {
          write_file: { file_path: path, content: write.content },
          write: { filePath: path, content: write.content },
          create: { path, file_text: write.content },
        };
  if (!calls) return undefined;
  const name = Object.keys(calls).find((each) => offered.includes(each)) ?? Object.keys(calls)[0];
  return { name, input: calls[name] };
}
