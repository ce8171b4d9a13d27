import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import { entryCommand } from '../entry-script.ts';
import { real } from '../paths.ts';
import type { Start } from '../sandbox.ts';
import { type Streams, startLater } from '../start-later.ts';
import { hiddenFolders, systemFiles } from '../system-view.ts';
import { findToolchains } from '../toolchains.ts';
import { refuseNul, viewOf } from '../view.ts';
import { openGatewayPort } from './gateway-port.ts';
import { policyFor, type Wrap } from './policy.ts';
import { runWrapped } from './run-wrapped.ts';
import { type Stage, setStage } from './stage.ts';

/** Everything stays at its own path, and a profile for each command says which of it may be reached. */
export function seatbelt(wrap: Wrap): Start {
  const [system, hidden, toolchains] = [systemFiles(), hiddenFolders(), findToolchains()];

  return (command, confinement, limits, { openLoopback = false } = {}) => {
    const { worktree, gateway, signal } = confinement;
    const { env } = viewOf(confinement, toolchains);
    refuseNul([...command, ...Object.entries(env).flat()]);

    async function run(streams: Streams) {
      using relay = gateway && (await openGatewayPort(gateway.socket));
      await using stage = setStage(confinement, relay?.port);
      const script = join(stage.given, 'start');
      writeFileSync(script, startScript(command, env, stage, relay?.port));

      const mounts = [...toolchains.mounts, ...confinement.readOnly];
      const isWritable = worktree?.writable ?? true;
      const policy = policyFor(quote(['exec', '/bin/sh', script]), {
        readable: [
          ...system,
          // Seatbelt judges a link and what it leads to apart.
          ...mounts.flatMap(({ source, target }) =>
            real(target) === real(source) ? [target, real(source)] : [real(source)],
          ),
          ...[stage.given, stage.worktree],
        ],
        hidden,
        writable: [stage.tmp, stage.home, ...(isWritable ? [stage.worktree] : [])],
        ports: [relay ?? [], gateway?.loopback ?? []].flat().map(({ port }) => port),
        openLoopback,
      });
      return await runWrapped(await wrap(policy), stage, streams, limits, signal);
    }
    return startLater(run, limits, signal);
  };
}

/** The variables are set inside the confinement, and from a file, so that no command line shows them. */
function startScript(command: string[], env: Record<string, string>, stage: Stage, port?: number): string {
  const variables = {
    // Git gives up on a file that it may not read, where it would pass over one that is not there.
    GIT_CONFIG_NOSYSTEM: '1',
    ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, stage.relocate(value)])),
    TMPDIR: stage.tmp,
    // Claude Code and zsh would use /tmp whatever TMPDIR says.
    CLAUDE_CODE_TMPDIR: stage.tmp,
    TMPPREFIX: join(stage.tmp, 'zsh'),
    // macOS has no C.UTF-8 before version 15.
    ...(process.platform === 'darwin' && { LANG: 'en_US.UTF-8' }),
  };
  const exported = Object.entries(variables).filter(([name]) => /^[a-z_]\w*$/i.test(name));
  return [
    `${quote(['cd', stage.worktree])} || exit`,
    quote(['export', ...exported.map((pair) => pair.join('='))]),
    ...(port ? [pointMavenAt(port)] : []),
    quote(['exec', ...entryCommand({ command: command.map(stage.readdress), socat: '', relays: [] })]),
  ].join('\n');
}

/** Maven reads its proxy only from the home folder, where links may lie. So this runs inside the confinement. */
function pointMavenAt(port: number): string {
  return `sed -i.old 's|<port>[0-9]*<|<port>${port}<|g' "$HOME/.m2/settings.xml" 2>/dev/null`;
}
