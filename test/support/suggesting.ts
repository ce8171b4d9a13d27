import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepository } from './repository.ts';
import { scratch } from './scratch.ts';

/** An agent with no tools. `replies` has, for a question's words, a value to reply with or a shell script. */
export function adviser(replies) {
  const cases = Object.entries(replies).map(([words, reply]) => {
    const script = typeof reply === 'string' ? reply : `cat <<'END'\n${JSON.stringify(reply)}\nEND`;
    return `if sed -n '/^## The question$/,$p' /tmp/prompt | grep -qF '${words}'; then\n${script}\nexit; fi`;
  });
  return {
    kind: 'command',
    toolless: true,
    command: ['sh', '-c', ['cat > /tmp/prompt', ...cases].join('\n')],
  };
}

/** The same, but it replies only once `release` has been called. */
export function heldAdviser(replies) {
  const folder = scratch();
  const { command, ...agent } = adviser(replies);
  const script = `until [ -e ${folder}/go ]; do sleep 0.05; done\n${command[2]}`;
  return {
    agent: { ...agent, read: [folder], command: command.with(2, script) },
    release: () => writeFileSync(join(folder, 'go'), ''),
  };
}

/** A repository whose workflow `asks` puts these questions, and then one more. */
export function askingRepository(ask, files = {}) {
  const steps = [
    { id: 'first', ask },
    { run: 'printf "%s\\n" {{first}} > answers.json' },
    { id: 'last', ask: { more: 'Anything else?' } },
  ];
  return makeRepository({
    '.sluice/workflows/asks.yaml': JSON.stringify({ description: 'Asks.', steps }),
    ...files,
  });
}

/** The answers to the first form, as the workflow's next step was given them. */
export async function answersSent(sluice, id) {
  await sluice.reaches(id, ({ form }) => form?.fields[0].id === 'more');
  const diff = await (await sluice.api(`/api/tasks/${id}/diff`)).text();
  return JSON.parse(/^\+(\{.*)$/m.exec(diff)[1]);
}

export const settled = (sluice, id) =>
  sluice.reaches(
    id,
    ({ form, suggestions }) => form && suggestions.every(({ state }) => state !== 'loading'),
  );
