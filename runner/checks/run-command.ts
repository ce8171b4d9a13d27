import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import { duration } from '../../core/protocol/text.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Gateway } from '../network/gateway.ts';
import { openGateway } from '../network/open-gateway.ts';
import { offlineSettings } from '../network/tool-settings.ts';
import { real } from '../sandbox/paths.ts';
import type { Confinement, Sandbox } from '../sandbox/sandbox.ts';
import { placeFiles } from '../secrets/granted-files.ts';
import type { Grants } from '../secrets/grants.ts';
import { Redactor } from '../secrets/redactor.ts';
import { Capture } from './capture.ts';
import { KeptOutput } from './diagnostics/kept-output.ts';
import type { Command } from './plan.ts';
import { isToolMissing } from './projects/missing-tool.ts';

const SHOWN_CHARS = 200_000;

/** Where a repository's commands run. */
export interface Site {
  sandbox: Sandbox;
  view: Pick<Confinement, 'worktree' | 'readOnly' | 'overlays'>;
  home: string;
  allow: string[];
  /** Values that are taken out of the output. */
  secrets: string[];
  grants?: Grants;
}

export interface Run {
  /** `missing` means that there is no such program. */
  ending: 'passed' | 'failed' | 'missing' | 'timed-out';
  output: string;
  /** Whether `output` lacks lines that say nothing of failure, or lacks failures too. */
  lost?: 'chatter' | 'failures';
  durationMs: number;
}

export type Watcher = Pick<JobContext, 'signal' | 'emit'>;

export type SetupRun = Run & { refusedHosts: string[] };

export function foldersOf({ view, home }: Site): { worktree: string; home: string } {
  return { worktree: view.worktree?.path ?? home, home };
}

/** Where paths are not fixed, they would make each run's failures look new, and mean nothing to the agent. */
export function withoutOwnFolders(output: string, site: Site): string {
  const { worktree, home } = foldersOf(site);
  const names = { [real(home)]: '~', [home]: '~', [real(worktree)]: '.' };
  return Object.entries(names).reduce(
    (text, [path, name]) => text.replaceAll(path, name).replaceAll(encodeURI(path), name),
    output,
  );
}

/** Setup may download packages. */
export async function runSetup(setup: Command, site: Site, job: Watcher): Promise<SetupRun> {
  const gateway = await openGateway({ registries: true, allow: site.allow });
  try {
    const run = await runCommand(setup, site, job, gateway);
    return { ...run, output: run.ending === 'passed' ? '' : run.output, refusedHosts: gateway.refused() };
  } finally {
    await gateway.close();
  }
}

/** Without a gateway, which is how checks run, it has no network. */
export async function runCommand(
  command: Command,
  site: Site,
  job: Watcher,
  gateway?: Gateway,
): Promise<Run> {
  job.signal.throwIfAborted();
  job.emit({ type: 'note', text: `$ ${command.run}` });
  const startedAt = performance.now();
  const timeout = AbortSignal.timeout(Math.ceil(command.timeoutMinutes * 60_000));
  using _files = placeFiles(site.grants?.files ?? [], foldersOf(site));
  // With -e, a script of several lines fails when any line does.
  const child = site.sandbox.start(
    ['sh', '-ec', `exec 2>&1; cd "./$1"; shift\n${command.run}`, 'sh', command.folder ?? ''],
    {
      ...site.view,
      home: site.home,
      gateway,
      env: {
        CI: 'true',
        npm_config_update_notifier: 'false',
        ...(!gateway && offlineSettings()),
        ...site.grants?.env,
        ...command.env,
      },
      signal: AbortSignal.any([job.signal, timeout]),
    },
  );
  child.stdin.end();

  const [compared, shown] = [new KeptOutput(), new Capture(SHOWN_CHARS)];
  const show = (text: string): void => {
    if (text) job.emit({ type: 'output', text: stripVTControlCharacters(text) });
  };
  const take = (text: string): void => {
    compared.add(text);
    show(shown.add(text));
  };
  const redactor = new Redactor(site.secrets);
  const read = (stream: Readable) =>
    finished(stream.setEncoding('utf8').on('data', (text: string) => take(redactor.add(text))));
  // What is left on stderr is the sandbox's own, such as the limit that the command was killed for.
  const [code] = await Promise.all([child.exited, read(child.stdout).then(() => read(child.stderr))]);
  job.signal.throwIfAborted();
  take(redactor.end());
  show(shown.rest());

  const durationMs = Math.round(performance.now() - startedAt);
  const { text, lost } = compared.finish();
  const ending =
    code === 0 ? 'passed' : timeout.aborted ? 'timed-out' : isToolMissing(code, text) ? 'missing' : 'failed';
  const lastWords =
    ending === 'timed-out'
      ? `Stopped after ${duration(durationMs)}.`
      : `Exited with ${code}${code > 128 ? ', as a killed program does' : ''}.`;
  if (ending !== 'passed') job.emit({ type: 'note', text: lastWords });
  const output = `${withoutOwnFolders(stripVTControlCharacters(text), site).trimEnd()}\n${lastWords}`;
  return { ending, output, lost, durationMs };
}
