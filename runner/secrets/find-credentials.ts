import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// It would keep a record of every scan for as long as the runner lives.
secretLintProfiler.setEnabled(false);

/** Without the rule that lets a comment in the text switch the others off. */
const config = {
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule })),
};

/** The files to which a diff adds something that looks like a credential. Never the values. */
export async function filesWithNewCredentials(diff: string): Promise<string[]> {
  const sections = diff.split(/^diff --git /m).map((section) => {
    const [header = '', ...hunks] = section.split(/^@@.*\n/m);
    const lines = hunks.flatMap((hunk) => hunk.split('\n'));
    const added = lines.filter((line) => line.startsWith('+')).map((line) => line.slice(1));
    return { path: header.match(/^\+\+\+ "?b\/(.*?)"?\t?$/m)?.[1] ?? '', content: added.join('\n') };
  });

  const files: string[] = [];
  for (const { path, content } of sections.filter((section) => section.content)) {
    if (await holdsCredential(path, content)) files.push(path);
  }
  return files;
}

export async function holdsCredential(path: string, content: string): Promise<boolean> {
  const source = { filePath: path, content, contentType: 'text' } as const;
  const { messages } = await lintSource({
    source,
    options: { config, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages.length > 0;
}
