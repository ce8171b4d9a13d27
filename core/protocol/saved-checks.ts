import type { Survey } from './queries.ts';

export const CONFIG_PATH = '.sluice/config.yaml';

/** The file that names these checks. A JSON string is a YAML string too. */
export function configFor(checks: Survey['checks']): string {
  const lines = checks.map(({ name, command }) => `  ${name}: ${JSON.stringify(command)}\n`);
  return `checks:\n${lines.join('')}`;
}
