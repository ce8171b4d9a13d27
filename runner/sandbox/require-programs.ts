import { fail } from '../../core/protocol/reasons.ts';
import { real } from './paths.ts';
import { findProgram, installCommand, type SystemProgram } from './system-packages.ts';

/** The real path of each program, or a refusal with the command that installs those that are missing. */
export function requirePrograms<Name extends SystemProgram>(...names: Name[]): Record<Name, string> {
  const paths = names.map((name) => [name, findProgram(name)] as const);
  const missing = paths.filter(([, path]) => !path).map(([name]) => name);
  if (missing.length > 0) fail('sandbox.unavailable', installStep(missing));
  return Object.fromEntries(paths.map(([name, path]) => [name, real(String(path))])) as Record<Name, string>;
}

function installStep(missing: SystemProgram[]): string {
  const commands = installCommand(missing);
  const names = missing.join(' and ');
  if (!commands) return `Install ${names} with this system's package manager.`;
  const asRoot = (argv: string[]) =>
    process.getuid?.() === 0 || argv[0] === 'brew' ? argv : ['sudo', ...argv];
  return `Install ${names} with \`${commands.map((argv) => asRoot(argv).join(' ')).join(' && ')}\`.`;
}
