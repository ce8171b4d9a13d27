import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function systemDataFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
}

/** A path in the data folder. */
export function inHome(...parts: string[]): string {
  return resolve(process.env.SLUICE_HOME || join(systemDataFolder(), 'sluice'), ...parts);
}
