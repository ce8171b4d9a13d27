import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Launch, manage, REFUSED, type ServiceManager } from './manager.ts';

const UNIT = 'sluice-runner.service';

export function systemd(): ServiceManager {
  return {
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user', UNIT),
    advice: [
      `See how it is doing with \`systemctl --user status ${UNIT}\`.`,
      'To keep it going while you are logged out, run `loginctl enable-linger`.',
    ],
    probe: () => manage(['systemctl', '--user', 'show-environment'], 'install.no_manager', 'systemd'),
    define,
    start() {
      manage(['systemctl', '--user', 'daemon-reload']);
      manage(['systemctl', '--user', 'enable', UNIT]);
      manage(['systemctl', '--user', 'restart', UNIT]);
    },
    stop: () => manage(['systemctl', '--user', 'disable', '--now', UNIT]),
  };
}

function define({ command, environment }: Launch): string {
  // Systemd refuses a program with a quote in its path, however it is escaped, but takes any argument.
  const words = ['/bin/sh', '-c', 'exec "$@"', 'sh', ...command];
  return [
    '[Unit]',
    'Description=Sluice runner',
    '',
    '[Service]',
    `ExecStart=${words.map(quoteArgument).join(' ')}`,
    ...Object.entries(environment).map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    'Restart=on-failure',
    'RestartSec=5',
    `RestartPreventExitStatus=${REFUSED}`,
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ].join('\n');
}

/** Systemd reads all of JSON's escapes, and expands `%` even between quotes. */
function quote(text: string): string {
  return JSON.stringify(text).replaceAll('%', '%%');
}

/** Only a command line expands `$`. */
function quoteArgument(text: string): string {
  return quote(text).replace(/\$/g, '$&$&');
}
