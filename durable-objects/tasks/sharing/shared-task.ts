import type { View } from '../../../core/engine/view.ts';
import type { StepView } from '../../../core/protocol/api.ts';
import type { Scope, SharedTask } from '../../../core/protocol/shares.ts';
import { ownId } from '../../../core/workflows/own/values.ts';
import type { Scrubber } from './scrubber.ts';

/** Built field by field and never by spreading, so that nothing gets in unnamed. */
export function sharedTask(task: View, scope: Scope, scrub: Scrubber): SharedTask {
  const change = scope.diff ? task.change : null;
  return {
    scope: { diff: scope.diff, transcript: scope.transcript },
    version: task.version,
    title: scrub.written(task.title),
    request: scrub.written(task.request),
    status: task.status,
    waitingFor: task.waitingFor,
    scripted: task.scripted,
    createdAt: task.createdAt,
    steps: task.steps.map((step) => ({
      id: step.id,
      name: step.name,
      title: scope.transcript ? scrub.printed(step.title) : bareTitle(step),
      status: step.status,
      startedAt: step.startedAt,
      endedAt: step.endedAt,
      setback: step.setback,
      superseded: step.superseded,
      // Notes name people, machines and branches, and quote feedback.
      note: null,
      summary: null,
      canRetry: false,
      canSkip: false,
    })),
    checked: task.checked,
    checks: task.checks.map((check) => ({
      name: scrub.printed(check.name),
      verdict: check.verdict,
      blocking: check.blocking,
      durationMs: check.durationMs,
      command: scrub.printed(check.command),
      detail: scope.transcript ? scrub.printed(check.detail) : '',
    })),
    warnings: task.warnings.map(({ code, message }) => ({
      code,
      // A warning names files and quotes code.
      message: scope.diff ? scrub.printed(message) : `A warning of the kind \`${code}\`.`,
    })),
    reply: scope.transcript && task.reply ? scrub.printed(task.reply) : null,
    tree: scope.diff ? task.tree : null,
    change: change && {
      fileCount: change.fileCount,
      diffCut: change.diffCut,
      files: change.files.map(({ path, from, status, lines }) => ({
        path: scrub.written(path),
        from: from && scrub.written(from),
        status,
        lines,
      })),
    },
  };
}

/** An own step's title can be its command or its prompt, and after a colon comes an item's, which an agent wrote. */
function bareTitle({ name, title }: StepView): string {
  const id = ownId(name);
  return id === undefined ? title.replace(/: .*/s, '') : `Step ${id}`;
}
