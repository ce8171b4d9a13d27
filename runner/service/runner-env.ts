import { existsSync } from 'node:fs';
import { inHome } from '../home.ts';

/** Where keys go for a runner that no shell starts. */
export function runnerEnvFile(): string {
  return inHome('runner.env');
}

/** A variable that is already set keeps its value. */
export function loadRunnerEnv(): void {
  if (existsSync(runnerEnvFile())) process.loadEnvFile(runnerEnvFile());
}
