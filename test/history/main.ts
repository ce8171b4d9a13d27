// Prints the warnings that a repository's last commits would have had as tasks, and how often each fires.
// Usage: node test/history/main.ts REPOSITORY [COUNT] [REF]
import { inspectChange } from '../../runner/checks/inspect.ts';
import { readPlan } from '../../runner/checks/plan.ts';
import { Git } from '../../runner/git/git.ts';

const [folder, count = '200', ref = 'HEAD'] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node test/history/main.ts REPOSITORY [COUNT] [REF]');
  process.exit(2);
}

const git = Git.isolated(await Git.asUser(folder).text(['rev-parse', '--absolute-git-dir']));
const log = await git.text(['log', '--no-merges', '--min-parents=1', `-${count}`, '--format=%H %P %s', ref]);
const commits = log.split('\n').map((line) => line.match(/^(\w+) (\w+) (.*)/).slice(1));
const fired = new Map();
let [held, gamed] = [0, 0];

for (const [commit, base, subject] of commits) {
  const { warnings } = await inspectChange({ git }, await readPlan(git, base), { base, tree: commit });
  if (warnings.length === 0) continue;
  held++;
  if (warnings.some(({ code }) => /^(tests|checks|suppressions)\./.test(code))) gamed++;
  console.log(`${commit.slice(0, 8)} ${subject}`);
  for (const { code, message } of warnings) {
    fired.set(code, (fired.get(code) ?? 0) + 1);
    console.log(`  ${code}: ${message.replace(/^.*?: /, '')}`);
  }
}

console.log(
  `\n${held} of ${commits.length} commits, ${commits.at(-1)[0].slice(0, 8)} to ${commits[0][0].slice(0, 8)}, have a warning, ${gamed} about tests or checks.`,
);
for (const [code, times] of [...fired].sort()) console.log(`  ${code}: ${times}`);
