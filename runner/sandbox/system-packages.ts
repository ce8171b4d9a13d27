import { which } from './which.ts';

/** By package, the commands of which any one shows that it is installed. */
const COMMANDS = {
  bubblewrap: ['bwrap'],
  socat: ['socat'],
  chromium: ['chromium', 'chromium-browser'],
  procps: ['ps'],
  'git-lfs': ['git-lfs'],
  'docker.io': ['dockerd'],
  rootlesskit: ['rootlesskit'],
  uidmap: ['newuidmap'],
};

export type SystemProgram = keyof typeof COMMANDS;

export function findProgram(program: SystemProgram): string | null {
  return COMMANDS[program].map(which).find(Boolean) ?? null;
}

/** By the program that gives each manager away. Homebrew is last, because it also runs beside the others. */
const MANAGERS: Record<string, (packages: string[]) => string[][]> = {
  'apt-get': (packages) => [
    ['apt-get', 'update'],
    ['apt-get', 'install', '-y', ...packages],
  ],
  dnf: (packages) => [['dnf', 'install', '-y', ...packages]],
  pacman: (packages) => [['pacman', '-S', '--needed', '--noconfirm', ...packages]],
  zypper: (packages) => [['zypper', '--non-interactive', 'install', ...packages]],
  apk: (packages) => [['apk', 'add', ...packages]],
  brew: (packages) => [['brew', 'install', ...packages]],
};

/** The commands that install `programs`, in order and without sudo. Null with no known package manager. */
export function installCommand(programs: string[]): string[][] | null {
  const manager = Object.entries(MANAGERS).find(([name]) => which(name));
  return manager ? manager[1](programs) : null;
}
