import { spawnSync } from 'node:child_process';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { inHome } from '../../home.ts';
import { type Launch, manage, REFUSED, type ServiceManager } from './manager.ts';

const LABEL = 'sluice.runner';

export function launchd(): ServiceManager {
  const file = join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`);
  const domain = `gui/${userInfo().uid}`;
  // It fails if the agent is not loaded, which is just as good.
  const stop = (): void => void spawnSync('launchctl', ['bootout', `${domain}/${LABEL}`]);
  return {
    file,
    advice: [
      `It runs while you are logged in. See how it is doing with \`launchctl print ${domain}/${LABEL}\`.`,
    ],
    probe: () => manage(['launchctl', 'print', domain], 'install.no_manager', 'launchd'),
    define,
    start() {
      stop();
      manage(['launchctl', 'bootstrap', domain, file]);
    },
    stop,
  };
}

function define({ command, environment }: Launch): string {
  // Launchd tells only success from failure, so a refusal has to pass for success.
  const words = ['/bin/sh', '-c', `"$@" || [ $? -eq ${REFUSED} ]`, 'sh', ...command];
  const variables = Object.entries(environment).map(([name, value]) => `<key>${name}</key>${string(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
    ${words.map(string).join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join('\n    ')}
  </dict>
  <!-- Any other type is throttled, and the checks with it. -->
  <key>ProcessType</key><string>Interactive</string>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key>${string(inHome('service.log'))}
</dict>
</plist>
`;
}

function string(text: string): string {
  return `<string>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</string>`;
}
