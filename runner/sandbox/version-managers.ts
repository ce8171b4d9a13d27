import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { INSIDE } from './sandbox.ts';
import { which } from './which.ts';

/** The variable that names each manager's folder, where that is by default, and the parts that hold its tools. */
const MANAGERS = [
  { program: 'rustup', variable: 'RUSTUP_HOME', folder: '.rustup', parts: ['.'] },
  {
    program: 'mise',
    variable: 'MISE_DATA_DIR',
    folder: '.local/share/mise',
    parts: ['installs', 'plugins', 'shims', 'migrations'],
  },
  { program: 'asdf', variable: 'ASDF_DATA_DIR', folder: '.asdf', parts: ['installs', 'plugins', 'shims'] },
  { program: 'uv', variable: 'UV_PYTHON_INSTALL_DIR', folder: '.local/share/uv/python', parts: ['.'] },
];

/** With these, a shell picks a version. */
const CHOICES = /^(RUSTUP_TOOLCHAIN|(PY|RB|NOD|GO|J)ENV_VERSION|(ASDF|MISE)_\w+_VERSION)$/;

/** What shims and proxies need in order to find the real programs. */
export function versionManagers(): { paths: string[]; env: Record<string, string> } {
  const found = MANAGERS.flatMap(({ program, variable, folder, parts }) => {
    const root = process.env[variable] || join(homedir(), folder);
    const isInUse = existsSync(root) && (which(program) || existsSync(join(root, 'shims')));
    return isInUse ? [{ variable, root, paths: parts.map((part) => join(root, part)) }] : [];
  });
  const usesMise = found.some(({ variable }) => variable === 'MISE_DATA_DIR');
  return {
    paths: found.flatMap(({ paths }) => paths),
    env: {
      ...Object.fromEntries(
        Object.entries(process.env).flatMap(([name, value]) =>
          value && CHOICES.test(name) ? [[name, value]] : [],
        ),
      ),
      ...Object.fromEntries(found.map(({ variable, root }) => [variable, root])),
      // It would ask before it read the project's versions, and try to install those that are missing.
      ...(usesMise && { MISE_TRUSTED_CONFIG_PATHS: INSIDE.worktree, MISE_OFFLINE: '1' }),
    },
  };
}

/** The owner's default versions, by their paths in a sandbox's home. The rest of mise's file may be secret. */
export function versionFiles(): Record<string, string> {
  const { MISE_GLOBAL_CONFIG_FILE, XDG_CONFIG_HOME } = process.env;
  const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : '');
  const asdf = read(join(homedir(), '.tool-versions'));
  const mise = read(
    MISE_GLOBAL_CONFIG_FILE || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'mise/config.toml'),
  );
  return {
    ...(asdf && { '.tool-versions': asdf }),
    ...(mise && { '.config/mise/config.toml': toolsOf(mise) }),
  };
}

/** A file that mise cannot read itself gives no versions. */
function toolsOf(config: string): string {
  try {
    return stringify({ tools: parse(config).tools ?? {} });
  } catch {
    return '';
  }
}
