import type { Survey } from './queries.ts';

export const CONFIG_PATH = '.sluice/config.yaml';

export function configPathIn(folder: string): string {
  return folder ? `${folder}/${CONFIG_PATH}` : CONFIG_PATH;
}

/** The file that names these checks. A JSON string is a YAML string too. */
export function configFor(checks: Survey['checks']): string {
  const lines = checks.map(({ name, command, after }, index) => {
    const run = JSON.stringify(command);
    return `  ${name}: ${after.length === index ? run : `{ run: ${run}, after: ${JSON.stringify(after)} }`}\n`;
  });
  return `checks:\n${lines.join('')}`;
}
