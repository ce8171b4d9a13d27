import type { StepView, Task, TaskSummary } from '../../core/protocol/api.ts';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { describeCost } from '../../core/protocol/cost.ts';
import { describeAttachment } from '../../core/protocol/describe-attachment.ts';
import type { Change, CheckResult, Insights } from '../../core/protocol/evidence.ts';
import type { Field, Form } from '../../core/protocol/form.ts';
import { failure } from '../../core/protocol/reasons.ts';
import { duration, keepEnd, keepStart, plural } from '../../core/protocol/text.ts';
import { headline, isGreen } from '../../core/protocol/verdicts.ts';
import { describeInsights, describeReview } from './describe-evidence.ts';
import { describeOpenQuestions, describePlan } from './describe-plan.ts';
import { canAsk, describeFailure, indent, type Line, oneLine, type Span, styled } from './terminal.ts';

const LISTED_FILES = 20;
const STATUS_STYLE = {
  queued: 'dim',
  running: 'cyan',
  waiting: 'yellow',
  paused: 'yellow',
  done: 'green',
  failed: 'red',
  cancelled: 'dim',
} as const;

function title(task: TaskSummary): Span[] {
  return [task.title, ...(task.scripted ? [styled('yellow', ' [scripted demo]')] : [])];
}

export function describeSummary(task: TaskSummary): Line {
  return [
    styled('dim', task.id),
    '  ',
    styled(STATUS_STYLE[task.status], task.status.padEnd(9)),
    '  ',
    ...title(task),
  ];
}

const STEP_MARKS: Partial<Record<StepView['status'], Span>> = {
  done: styled('green', '✓'),
  failed: styled('red', '✗'),
};

export function describeStep({
  status,
  setback,
  title: name,
  note,
  summary,
  startedAt,
  endedAt,
}: StepView): Line {
  const mark = setback ? styled('yellow', '!') : (STEP_MARKS[status] ?? styled('dim', '·'));
  const took = endedAt === null ? '' : ` (${duration(endedAt - startedAt)})`;
  return [
    mark,
    ` ${name}`,
    styled('dim', `${took}${note ? ` ${oneLine(note)}` : ''}${summary ? ` “${oneLine(summary)}”` : ''}`),
  ];
}

export function describeTask(task: Task): Line[] {
  const place = task.runner === LOCAL_RUNNER ? '' : `, on the runner ${task.runner}`;
  const priority = task.priority === 'normal' ? '' : `, ${task.priority} priority`;
  const sections: Line[][] = [
    [
      describeSummary(task),
      styled('dim', `${oneLine(task.repo)} at ${task.base.name}, by ${task.agent}${place}${priority}`),
      styled('dim', task.url),
    ],
    task.attachments.flatMap((attachment) => attachmentLines('Attached: ', attachment)),
    task.change ? describeChange(task.change, task.insights) : [],
    task.checked
      ? [styled('bold', oneLine(headline(task.checks))), ...task.checks.flatMap(describeCheck)]
      : [],
    [
      ...task.warnings.map(({ message }): Line => [styled('yellow', 'Warning: '), oneLine(message)]),
      ...task.notices.map(({ message }) => styled('dim', `Note: ${oneLine(message)}`)),
    ],
    task.movingTo ? [`It is moving to the runner ${task.movingTo}, once no step is running.`] : [],
    task.plan ? describePlan(task.plan) : [],
    describeOpenQuestions(task),
    describeInsights(task.insights),
    [
      ...task.messages.map(
        ({ text, state }): Line => [styled('dim', `Message, ${state}: `), oneLine(keepStart(text, 200))],
      ),
      ...(task.agentRuns.length > 0
        ? [styled('dim', `${plural(task.agentRuns.length, 'agent run')}, ${describeCost(task.agentRuns)}`)]
        : []),
    ],
    task.review ? describeReview(task, task.review) : [],
    task.refusal ? describeFailure(task.refusal) : [],
    describeStanding(task),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

export function attachmentLines(lead: string, attachment: Attachment): Line[] {
  return [
    [styled('dim', lead), oneLine(attachment.name), styled('dim', ` (${describeAttachment(attachment)})`)],
    ...attachment.notes.map((note) => styled('yellow', `  ${oneLine(note)}`)),
  ];
}

function describeChange({ files, fileCount }: Change, { risks }: Insights): Line[] {
  const rank = new Map(risks.map(({ path }, index) => [path, index]));
  const rankOf = (path: string): number => rank.get(path) ?? rank.size;
  const listed = files.toSorted((a, b) => rankOf(a.path) - rankOf(b.path)).slice(0, LISTED_FILES);
  const rows = listed.map(
    ({ path, from, status, lines }): Line => [
      `  ${status.padEnd(8)}  ${oneLine(from ? `${from} → ${path}` : path)}  `,
      ...(lines
        ? [styled('green', `+${lines.added} `), styled('red', `-${lines.removed}`)]
        : [styled('dim', 'binary')]),
    ],
  );
  const rest = fileCount > listed.length ? [styled('dim', `  and ${fileCount - listed.length} more`)] : [];
  return [styled('bold', `${plural(fileCount, 'file')} changed`), ...rows, ...rest];
}

function describeCheck({ name, verdict, blocking, command, detail }: CheckResult): Line[] {
  const style = isGreen(verdict) ? 'green' : verdict === 'regressed' ? 'red' : 'yellow';
  const aside = `  ${oneLine(command)}${blocking ? '' : ' (not blocking)'}`;
  const row = ['  ', styled(style, verdict.padEnd(12)), `  ${oneLine(name)}`, styled('dim', aside)];
  const explains = detail && verdict !== 'pre-existing';
  return explains ? [row, styled('dim', indent(keepEnd(detail, 1200), '    '))] : [row];
}

function describeStanding(task: Task): Line[] {
  if (task.form && !task.form.gate) return describeForm(task.id, task.form);
  if (task.failure) return describeFailure(task.failure);
  if (task.waitingFor === 'approval') {
    return [
      styled(
        'bold',
        `Waiting for ${task.barredApprovers.length > 0 ? 'the' : 'your'} approval of tree ${task.tree?.slice(0, 12)}.`,
      ),
      ...(task.barredApprovers.length > 0 ? [failure('approval.own').message] : []),
      `  sluice diff ${task.id}`,
      `  sluice approve ${task.id}`,
      `  sluice reject ${task.id} --message "…"`,
    ];
  }
  const canMerge = task.status === 'done' && task.branch && task.base.isBranch && !task.merged;
  const mustPush = task.status === 'done' && task.branch && !task.repo.startsWith('/') && !task.pushedTo;
  const next = canMerge ? 'merge' : mustPush && 'push';
  return [styled('bold', task.headline), ...(next ? [`  sluice ${next} ${task.id}`] : [])];
}

function describeForm(id: string, { title: question, about, fields, escalation }: Form): Line[] {
  // On a terminal the prompts that follow list the fields themselves.
  const rows = (canAsk() ? [] : fields).flatMap((field) => [
    `  ${field.id}${field.when ? `, with ${field.when.field}=${field.when.is}` : ''}: ${oneLine(field.label)}${hintOn(field)}`,
    ...('options' in field ? field.options : []).map(
      ({ value, label }): Line => [`    ${oneLine(value)}  `, styled('dim', oneLine(label))],
    ),
  ]);
  const reading = [about, escalation?.detail].flatMap((text) => (text ? [indent(text, '  │ ')] : []));
  return [
    styled('bold', oneLine(question)),
    ...reading,
    ...rows,
    `  sluice answer ${id} FIELD=VALUE…, or --edit`,
  ];
}

function hintOn(field: Field): string {
  if (field.type === 'file') return ' (the path of a file or a folder)';
  const isShort = String(field.default ?? '') !== '' && !(field.type === 'text' && field.isDocument);
  return isShort ? ` (default: ${oneLine(String(field.default))})` : '';
}

export function describeDiff(diff: string): Line[] {
  const styleOf = (line: string): Line => {
    if (/^(diff |\+\+\+ |--- )/.test(line)) return styled('bold', line);
    const style = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
    return style ? styled(style, line) : line;
  };
  return diff.replace(/\n$/, '').split('\n').map(styleOf);
}
