import { asSubject, SluiceError, unexpected } from './errors.ts';
import { keepEnd } from './text.ts';

export { failureOf, SluiceError } from './errors.ts';

/** What went wrong, and what to do about it. */
type Wording = readonly [message: string, next: string];

/** Every way in which a task can fail, wait or be refused. `it` is the path, name or value concerned. */
const reasons = {
  'request.empty': () => ['The request is empty.', 'Say what should change.'],
  'request.invalid': (it) => [`That request is not valid: ${it}.`, 'Correct it and try again.'],
  'request.too_large': (it) => [
    `The request is larger than ${it}.`,
    'Commit the long part as a file, and name it.',
  ],

  'prompt.too_large': () => [
    'The request and all its feedback no longer fit in one prompt.',
    'Start a new task.',
  ],

  'repo.not_found': (it) => [
    `${it} is not a git repository.`,
    'Name a folder that is one, or run `git init`.',
  ],
  'repo.fetch_failed': (it) => [
    `${it} could not be fetched.`,
    'See that `git ls-remote` can reach it from the runner without asking for anything.',
  ],
  'repo.still_fetching': (it) => [`${it} is still being fetched.`, 'Try again in a moment.'],
  'query.unfinished': (it) => [`${it} is not finished yet.`, 'Ask again with the same id.'],
  'repo.exists': (it) => [`${it} exists, and is not an empty folder.`, 'Choose another name.'],
  'archive.unusable': (it) => [
    `The archive cannot be used: ${it}.`,
    'Give a zip, tar or gzipped tar file of the project.',
  ],
  'upload.broken': () => ['A part of the upload did not arrive.', 'Send it again.'],
  'attachment.refused': (it) => [`${it}.`, 'Mend it, or attach only what is needed.'],
  'attachment.too_many': (it) => [
    `A task can have at most ${it} attachments.`,
    'Remove some, or attach them as one folder.',
  ],
  'attachment.unseen': (it) => [
    `${it}.`,
    'Leave it out, pick another agent, or add one that can to `fallback`.',
  ],
  'attachment.not_uploaded': (it) => [
    `The upload ${it} is not on the task's runner. It was never finished, or has been cleared away.`,
    'Attach it again.',
  ],
  'attachment.unknown': (it) => [`The task has no attachment ${it}.`, 'See `sluice attachment list ID`.'],
  'attachment.lost': (it) => [
    `The attachment ${it} is no longer on the runner.`,
    'Remove it, attach it again, and retry.',
  ],
  'starter.unknown': (it) => [`There is no starter called ${it}.`, 'Name another, or add it to runner.yaml.'],
  'starter.failed': (it) => [`The ${it} starter failed.`, 'Mend what it reports and try again.'],
  'repo.secret_in_address': () => [
    'The address holds a name or a password, which others would see.',
    "Leave it to git's credential helper.",
  ],
  'repo.no_commits': (it) => [`${it} has no commits.`, 'Make a first commit and try again.'],
  'repo.not_allowed': (it) => [
    `The runner may not work on ${it}.`,
    'Allow it with `sluice allow DIR` on that machine.',
  ],
  'repo.no_identity': () => [
    'Git does not know who you are.',
    'Set user.name and user.email with `git config`.',
  ],
  'base.unknown': (it) => [`There is no branch, tag or commit called ${it}.`, 'Pick one from `git branch`.'],
  'base.not_checked_out': (it) => [
    `Your uncommitted work is not based on ${it}.`,
    'Leave out --dirty or --base.',
  ],
  'config.invalid': (it) => [`${it}.`, 'Correct the file and try again.'],
  'check.unknown': (it) => [
    `This repository has no check called ${it}.`,
    'Add it to .sluice/config.yaml, or name another.',
  ],
  'git.missing': () => ['Git is not installed, or not on the PATH.', 'Install git 2.38 or later.'],
  'git.failed': (it) => [`Git could not ${it}.`, 'Mend what it reports and try again.'],

  'workflow.unknown': (it) => [
    `There is no workflow called ${it}.`,
    'See `sluice workflow list`. One of your own counts once it is committed.',
  ],
  'workflow.invalid': (it) => [`The workflow is not valid: ${it}.`, 'Correct it and start the task again.'],
  'workflow.version_gone': (it) => [
    `This version of Sluice has no step ${it}.`,
    "Go on under today's workflow with `sluice resume`.",
  ],
  'run.failed': (it) => [`The step "${it}" failed.`, 'Read its output with `sluice logs`, and retry.'],
  'run.value_too_large': (it) => [
    `The value of ${it} is too large for a command.`,
    'Keep it under 120 KB, or give it to an agent.',
  ],
  'plan.invalid': (it) => [`The plan cannot be carried out: ${it}.`, 'Correct it and start the task again.'],
  'plan.stuck': () => ['The plan has problems.', 'Edit it, or tell the planner what to change.'],
  'plan.all_dropped': () => [
    'Every item of the plan was dropped, so there is no change.',
    'Start a new task with what you learned.',
  ],
  'item.failing': (it) => [`The item could not be made to pass ${it}.`, 'Retry, replan or drop it.'],
  'workflow.round_limit': (it) => [
    `The task used all of its ${it} rounds.`,
    'Start a new task with what you learned.',
  ],

  'agent.none': () => [
    'No coding agent is installed.',
    'Install Claude Code or Codex, or try `sluice demo`.',
  ],
  'agent.unknown': (it) => [`The runner has no agent called ${it}.`, 'See its agents with `sluice agents`.'],
  'agent.not_found': (it) => [
    `The agent needs ${it}, which is missing.`,
    'Install it, or correct runner.yaml.',
  ],
  'agent.wrong_version': (it) => [`${it}.`, 'Install a version that fits, or correct runner.yaml.'],
  'agent.no_model': (it) => [`${it} has no model to ask for.`, 'Set its `model` in runner.yaml.'],
  'agent.untrusted_plugins': (it) => [
    `${it}, which you have not trusted.`,
    'Read it and run `sluice trust`, or use another agent.',
  ],
  'agent.not_signed_in': (it) => [
    `The agent has no working key or login: ${it}.`,
    'Sign in to it, or set its key and restart Sluice.',
  ],
  'agent.usage_limit': () => [
    'The agent has reached its usage limit.',
    'The task goes on when that resets. `sluice agents test` finds out if it already has.',
  ],
  'agent.rate_limit': () => [
    "The agent's provider says that it asks too often.",
    'Run fewer agents at once, and try again.',
  ],
  'agent.overloaded': () => [
    "The agent's provider is overloaded.",
    'Try again later, or with another agent.',
  ],
  'agent.network': () => [
    'The agent cannot reach its model.',
    "Check the runner's connection, and the model's address.",
  ],
  'agent.context_overflow': () => [
    "The work no longer fits the model's context.",
    'Ask for less at once, or pick a model with more room.',
  ],
  'agent.no_vision': (it) => [
    `This step needs an agent that sees images, and ${it} does not.`,
    'Pick another for it, or add one to `fallback`.',
  ],
  'budget.task': (it) => [`The task has used its budget of ${it}.`, 'Raise it with `sluice budget ID`.'],
  'budget.day': (it) => [
    `The runner has used today's budget of ${it}.`,
    'Raise it with `sluice budget --day`, and resume.',
  ],
  'budget.month': (it) => [
    `The runner has used this month's budget of ${it}.`,
    'Raise it with `sluice budget --month`, and resume.',
  ],
  'prices.not_refreshed': (it) => [`${it} could not be read, so the old figures stay.`, 'Try again later.'],
  'steer.waiting': () => ['The agent goes on in a new run, with your message.', 'Nothing is needed.'],
  'steer.at_gate': () => [
    'No agent is at work, because the change waits for approval.',
    'Send it back with `sluice reject`.',
  ],
  'agent.failed': (it) => [`The agent failed: ${it}.`, 'See what it printed with `sluice logs`.'],
  'agent.silent': (it) => [
    `The agent printed nothing for ${it}.`,
    'See where it stopped with `sluice logs`.',
  ],
  'agent.no_changes': () => [
    'The agent changed nothing.',
    'Read its reply with `sluice logs`, and ask more exactly.',
  ],
  'agent.bad_reply': (it) => [
    `The agent's reply has the wrong shape: ${it}.`,
    'Try again, or use another agent.',
  ],

  'fix.same_errors_twice': () => [
    'A fix round left the same errors.',
    'Say what to do with `sluice answer`.',
  ],
  'fix.tree_seen_before': () => [
    'A fix round went back to a change that had already failed.',
    'Say what to do with `sluice answer`.',
  ],
  'fix.round_limit': () => [
    'The fix rounds are used up, and checks still fail.',
    'Say what to do with `sluice answer`.',
  ],
  'finding.unknown': (it) => [`The task has no finding ${it}.`, 'See its findings with `sluice show`.'],
  'review.no_changes': (it) => [
    `${it} has no changes of its own.`,
    'Name the branch to review, or its base with --base.',
  ],

  'sandbox.unavailable': (it) => ['There is no working sandbox, and agents never run without one.', `${it}.`],
  'setup.needs_consent': (it) => [
    `The task changed what setup runs (${it}), and setup fails without the runner's variables and files.`,
    'Read the diff. To pass them, run `sluice consent ID` on the runner, and resume.',
  ],
  'trust.not_asked': (it) => [
    `The task ${it} has not asked for consent here.`,
    "Run this on the task's runner.",
  ],
  'trust.no_hooks': (it) => [
    `The last commit of ${it} has no agent settings, such as .claude or .mcp.json.`,
    'Commit them first.',
  ],
  'step.timed_out': (it) => [`The step took longer than ${it}.`, 'See where it stopped with `sluice logs`.'],

  'runner.offline': () => [
    'The runner is not connected.',
    'Start it, or take the task elsewhere with `sluice move`.',
  ],
  'runner.busy': () => ['The runner is busy with other tasks.', 'This one starts when there is room.'],
  'runner.no_gpu': () => [
    'The repository needs a GPU, and the runner offers none.',
    'Set `gpu: true` in runner.yaml on a machine that has one.',
  ],
  'runner.outdated': (it) => [
    `The runner does not know the job ${it}.`,
    'Upgrade Sluice on that machine and restart it.',
  ],
  'runner.unknown': (it) => [`No runner has the name or label ${it}.`, 'See them with `sluice runner list`.'],
  'runner.not_shared': (it) => [`You may not use ${it}.`, 'Ask them to share it, or pair one of your own.'],
  'runner.not_yours': (it) => [`That runner belongs to ${it}.`, 'Ask them to do it.'],
  'runner.revoked': () => ["The task's runner has been revoked.", 'Take it to another with `sluice move`.'],
  'runner.draining': () => [
    'The runner is being drained, and takes no new task.',
    'Use another, or run `sluice runner undrain`.',
  ],
  'runner.running': (it) => [
    `A runner is already running on ${it}.`,
    'Stop its `sluice runner start` or `sluice up`, or set SLUICE_HOME to another folder.',
  ],
  'runner.unpaired': () => [
    'This machine is not paired, or its pairing was revoked.',
    'Run `sluice runner pair URL`.',
  ],
  'pairing.unknown': () => [
    'That pairing code is wrong, used or expired.',
    'Run `sluice runner pair` again for a new one.',
  ],
  'pairing.too_many': () => ['Too many pairings are waiting.', 'Try again in ten minutes.'],
  'runner.interrupted': () => ['The runner stopped in the middle of this step.', 'See why in its log.'],

  'task.not_found': (it) => [`There is no task ${it}.`, 'See your tasks with `sluice list`.'],
  'task.cancelled': () => ['The task was cancelled.', 'Pick it up again with `sluice retry`.'],
  'follow_up.cancelled': () => [
    'That was cancelled, and the task is done as before.',
    'Its branch can be merged or pushed later.',
  ],
  'task.paused': () => ['The task is paused.', 'Go on with `sluice resume`.'],
  'task.moved': () => ['The task is moving to another runner.', 'It goes on there by itself.'],
  'move.delivered': () => [
    'The task has a commit on its runner, so it stays there.',
    'Push the branch from that machine.',
  ],
  'move.attachments': () => [
    'The task has attachments, which stay on its runner.',
    'Remove them, move the task, and attach them again.',
  ],
  'move.no_target': () => [
    'No other runner can take the task.',
    'It needs the agent, and an allowed clone with the base commit.',
  ],
  'move.base_missing': (it) => [`No allowed repository has the commit ${it}.`, 'Fetch it there.'],
  'move.too_large': (it) => [
    `The task's work is over ${it}, which is too much to hand over.`,
    'Finish it where it is.',
  ],
  'checkpoint.lost': () => [
    "The task's work is not on this runner, and cannot be rebuilt from its patch.",
    'Move it back, or retry from `implement`.',
  ],
  'retry.needs_step': () => ['No step has failed.', 'Name the step to run again with --from.'],
  'step.unknown': (it) => ['The task has run no such step.', `Name one of these: ${it}.`],
  'step.not_optional': () => [
    'No optional step is running or has failed.',
    'Use `sluice retry` or `sluice cancel`.',
  ],
  'step.retried': () => ['An earlier step is being run again.', 'This one follows by itself.'],
  'form.closed': (it) => [
    `${it} has already closed this question.`,
    'See where the task stands with `sluice show`.',
  ],
  'suggestion.stale': () => [
    'An answer began from a suggestion that is out of date.',
    'Check it against what has changed, and give it as your own.',
  ],
  'suggestion.none': () => [
    'The task asks no question that gets a suggestion.',
    'See where it stands with `sluice show`.',
  ],
  'task.after': (it) => [
    `It waits for task ${it}.`,
    "It starts from that task's branch, once that is approved.",
  ],
  'task.after_nothing': (it) => [`Task ${it} left no branch to start from.`, 'Start a new task.'],
  'task.wrong_state': (it) => [
    `The task is ${it}, so that cannot be done now.`,
    'See where it stands with `sluice show`.',
  ],
  'form.invalid': (it) => [`That answer is not valid: ${it}.`, 'Correct it and send it again.'],
  'approval.own': () => [
    'This repository wants a change approved by someone who did not ask for it.',
    "Send the task's link to another approver.",
  ],
  'approval.unseen': () => [
    'You have not seen this change yet.',
    'Look at it with `sluice diff`, then approve.',
  ],
  'approval.stale': () => [
    'The change is not the one that you saw.',
    'Look at it again with `sluice diff`, then decide.',
  ],
  'delivery.unchecked': () => [
    'The checks have not run on this tree.',
    'Put the checks before the commit in the workflow.',
  ],
  'delivery.unapproved': () => [
    'Nobody has approved this tree.',
    'Put the approval before the commit in the workflow.',
  ],
  'delivery.branch_taken': (it) => [
    `The branch ${it} is in use or holds other work.`,
    'Switch away from it or rename it and try again, or run again from the approval and name another.',
  ],
  'round.gone': () => [
    'The runner no longer has that round.',
    'Its diff from the base is still stored with the task.',
  ],
  'file.not_shown': (it) => [
    `${it} is not part of the change, or the runner hides it.`,
    'Read it in your own checkout.',
  ],
  'file.too_large': (it) => [
    `The file is larger than ${it}.`,
    'Read it in your own checkout once it is committed.',
  ],
  'delivery.signing_failed': () => [
    'Git could not sign the commit.',
    'Unlock your signing key and try again.',
  ],
  'push.failed': (it) => [`Git could not push to ${it}.`, 'Mend what it reports and push again.'],
  'merge.no_branch': (it) => [`The base ${it} is not a local branch.`, "Merge the task's branch with git."],
  'conflict.unresolved': (it) => [
    `The agent left conflict markers in ${it}.`,
    'Try again, or settle the conflict with git.',
  ],
  'conflict.strayed': (it) => [
    `The agent also edited ${it}, where there was no conflict.`,
    'Try again, or settle the conflict with git.',
  ],
  'merge.local_changes': () => [
    'Merging would overwrite files in your checkout.',
    'Commit, stash or move them, and merge again.',
  ],

  'receipt.not_delivered': () => [
    'The task is not done with a commit, so it has no receipt.',
    'Approve it first.',
  ],
  'receipt.invalid': () => [
    'This is no receipt, or it was edited after it was signed.',
    'Get it again with `sluice receipt`.',
  ],
  'receipt.other_key': (it) => [`The receipt was signed by another key, ${it}.`, 'Do not rely on it.'],
  'receipt.mismatch': (it) => [
    `The receipt does not match the repository: ${it}.`,
    'Fetch its branch, or name the repository with --repo.',
  ],
  'checks.not_saved': (it) => [`The checks were not saved: ${it}.`, 'Edit .sluice/config.yaml yourself.'],

  'auth.required': () => ['You are not signed in.', 'Use your passkey, or a link from `sluice open`.'],
  'auth.link_used': () => [
    'This sign-in link or code is used up or expired.',
    'Get a new one with `sluice open`.',
  ],
  'auth.forbidden': (it) => [`This request is refused: ${it}.`, 'Use the address that `sluice open` prints.'],
  'auth.other_person': (it) => [
    `This browser is signed in as ${it}, and the link is for someone else.`,
    'To use it, sign out in the settings and open it again.',
  ],
  'auth.role': (it) => [`Your role does not let you ${it}.`, 'Ask an owner for another role.'],
  'auth.scope': (it) => [`This token may not ${it}.`, 'Use one with that scope, or sign in.'],
  'auth.throttled': (it) => [`There have been too many ${it}.`, 'Try again in ten minutes.'],
  'passkey.no_site': (it) => [
    `Passkeys do not work at ${it}.`,
    'Use localhost, or an HTTPS address with a name.',
  ],
  'passkey.unknown': () => [
    'That passkey has been removed, or is for another Sluice.',
    'Sign in another way, and add a new one.',
  ],
  'passkey.refused': () => ['The passkey could not be verified.', 'Try again.'],
  'passkey.not_given': () => ['No passkey was given.', 'Try again, or use another way.'],
  'passkey.exists': () => ['This device already has a passkey for you.', 'Use it to sign in.'],
  'passkey.not_found': () => ['You have no such passkey.', 'Reload the list.'],
  'person.not_found': (it) => [`Nobody here is called ${it}.`, 'See everyone with `sluice people`.'],
  'person.name_taken': (it) => [
    `Someone here is already called ${it}.`,
    'Choose a name that tells them apart.',
  ],
  'person.first_owner': () => [
    'Whoever installed Sluice stays an owner.',
    'They can always get back in with `sluice open` or `sluice deploy`.',
  ],
  'phone.unreachable': (it) => [
    `A phone cannot reach ${it}.`,
    'Use `sluice deploy`, or `sluice up --public-url` behind a tunnel.',
  ],
  'login.unknown': () => ['That code is wrong, used or expired.', 'Run `sluice login` again for a new one.'],
  'login.ended': (it) => [
    `${it} does not accept your login.`,
    'Run `sluice login` again, or `sluice logout`.',
  ],
  'invitation.used': () => ['This invitation is used up, withdrawn or expired.', 'Ask for a new one.'],
  'invitation.not_found': (it) => [`There is no invitation ${it}.`, 'See them with `sluice people`.'],
  'secret.no_key': () => ['The control plane has no SECRET_KEY.', 'Run `sluice deploy`, which sets one.'],
  'secret.wrong_key': (it) => [`SECRET_KEY is not the one that sealed ${it}.`, 'Put the earlier one back.'],
  'token.not_found': (it) => [`You have no token ${it}.`, 'See yours with `sluice token list`.'],
  'route.not_found': (it) => [`There is nothing at ${it}.`, 'Check the address.'],

  'node.too_old': () => [
    'The service needs a newer Node, and could not fetch one.',
    'Install Node 24 and try again.',
  ],
  'service.down': () => ['Sluice is not running.', 'Start it with `sluice up`.'],
  'service.unreachable': (it) => [`No Sluice answers at ${it}.`, 'Check the address and your connection.'],
  'service.running': (it) => [
    `Sluice is already running on ${it}.`,
    'Use `sluice open`, or stop it with `sluice down`.',
  ],
  'service.port_taken': (it) => [`Port ${it} is taken.`, 'Choose another with --port.'],
  'service.starting': () => ['Sluice is just starting or stopping.', 'Try again in a moment.'],
  'install.no_manager': (it) => [
    `This session has no ${it} to keep the runner going.`,
    'Run `sluice runner start` under a supervisor of your own, or in tmux.',
  ],
  'install.failed': (it) => [`\`${it}\` failed.`, 'Mend what it reports and try again.'],
  'push.off': () => ['Notifications are off for this device.', 'Turn them on in the settings.'],
  'push.blocked': () => [
    'This browser blocks notifications from Sluice.',
    "Allow them in the site's settings, and try again.",
  ],
  'push.undelivered': (it) => [
    `The browser's push service failed: ${it}.`,
    'Try again, or turn notifications off and on.',
  ],
  'share.gone': () => ['This link has expired or was revoked.', 'Ask whoever sent it for a new one.'],
  'share.left_out': (it) => [
    `This link does not include the ${it}.`,
    'Ask whoever sent it for one that does.',
  ],
  'share.too_many': (it) => [`The task has ${it} links already.`, 'Use one of them, or revoke some.'],
  'deploy.logged_out': () => [
    'Wrangler is not logged in to Cloudflare.',
    'Run `sluice deploy` on a terminal, or set CLOUDFLARE_API_TOKEN.',
  ],
  'deploy.which_account': () => [
    'It is not clear which Cloudflare account to use.',
    'Name one of these with `--account`.',
  ],
  'deploy.name_taken': (it) => [
    `The account has a ${it}, and it is not Sluice's.`,
    'Choose another name with `--name`.',
  ],
  'deploy.domain_unconfirmed': (it) => [
    `Deploying to ${it} would replace any DNS record or worker that has that name.`,
    'If nothing else needs it, add `--take-domain`.',
  ],
  'deploy.failed': (it) => [
    `\`${it}\` failed.`,
    'Mend what it reports, and run `sluice deploy` again to go on.',
  ],
  'deploy.no_address': () => [
    'Sluice was uploaded, but has no address.',
    "Turn on the worker's workers.dev address, or name a `--domain`.",
  ],
  'deploy.silent': (it) => [
    `Sluice was uploaded, but ${it} does not answer yet.`,
    'Run `sluice deploy` again in a few minutes.',
  ],
  'backup.no_data': (it) => [`${it} holds no tasks to back up.`, 'Set SLUICE_HOME to the data folder.'],
  'backup.exists': (it) => [`${it} already exists.`, 'Name a new file.'],
  'backup.busy': () => ['Another backup or restore is running.', 'Try again when it has finished.'],
  'backup.unreadable': (it) => [`Sluice cannot read ${it}.`, 'Check its name and its permissions.'],
  'backup.foreign': (it) => [`${it} is not a Sluice backup.`, 'Name a file that `sluice backup` wrote.'],
  'backup.damaged': (it) => [`${it} is cut off or damaged, so nothing was restored.`, 'Use another copy.'],
  'restore.running': () => [
    'Sluice is running, so its data cannot be replaced.',
    'Stop it with `sluice down`, and stop any `sluice runner start`.',
  ],
  'storage.unwritable': (it) => [`Sluice cannot write to ${it}.`, 'Free some space or mend its permissions.'],
  'storage.newer': () => [
    'This data was written by a newer version of Sluice.',
    'Upgrade Sluice to open it.',
  ],
  internal: unexpected,
} satisfies Record<string, (it: string) => Wording>;

export type ReasonCode = keyof typeof reasons;
export const reasonCodes = Object.keys(reasons) as ReasonCode[];

export interface Failure {
  code: ReasonCode;
  message: string;
  next: string;
  /** The words of the program that failed. Untrusted. */
  detail?: string;
  /** When it should have passed, and the task goes on by itself. 0 means at once, with another agent. */
  until?: number;
}

const MAX_DETAIL_CHARS = 4000;

export function failure(code: ReasonCode, subject = '', detail = ''): Failure {
  const [message, next] = reasons[code](asSubject(subject));
  return { code, message, next, ...(detail.trim() && { detail: keepEnd(detail.trim(), MAX_DETAIL_CHARS) }) };
}

export function fail(code: ReasonCode, subject?: string, detail?: string): never {
  throw new SluiceError(failure(code, subject, detail));
}
