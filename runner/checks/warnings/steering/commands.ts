import { posix } from 'node:path';

/** One simple command of a shell script, and the folder that it runs in. */
export interface Call {
  folder: string;
  program: string;
  args: string[];
}

/** Words that only lead up to the program. */
const LEAD_IN =
  /^(\w+=.*|!|if|then|else|elif|do|while|exec|time|env|command|npx|bunx|cross-env|c8|nyc|xvfb-run|uv|poetry|bundle|run|timeout|\d+[sm]?|-.*)$/;

/** A reading of the text alone: no variable is known, so one before a slash is taken for the project's folder. */
export function callsIn(script: string, start: string): Call[] {
  const plain = script
    .replace(/^[ \t]*#.*/gm, '')
    .replace(/\\\n/g, ' ')
    .replace(/["']/g, '')
    .replace(/\$[({]MAKE[)}]/g, 'make')
    .replace(/\$(\{\w+\}|\w+|\([^()\n]{0,80}\))\//g, './');
  let folder = start;
  return plain.split(/[\n;&|(){}`]+/).flatMap((command) => {
    const words = command
      .replace(/^\s*[@+-]+/, '')
      .split(/\s+/)
      .filter(Boolean);
    const first = words.findIndex((word) => !LEAD_IN.test(word));
    const [program, ...args] = first < 0 ? [] : words.slice(first);
    if (program === 'cd') folder = posix.join(folder, args[0] ?? '.');
    return program ? [...new Set([folder, start])].map((one) => ({ folder: one, program, args })) : [];
  });
}

const INTERPRETER = /^(\.|source|(ba|z|da)?sh|node|bun|deno|tsx|ts-node|python[\d.]*|ruby|php|perl|go)$/;
const LOADS =
  /^(-c|-r|-p|--(config(-file)?|configuration|project|require|import|loader|rcfile|test-reporter))(=|$)/;

/** The files that a call runs or takes its settings from, as against those that it examines. */
export function filesRunBy({ folder, program, args }: Call): string[] {
  const isInterpreter = INTERPRETER.test(posix.basename(program));
  const loaded = args.flatMap((arg, at) => (LOADS.test(arg) ? [arg.split('=')[1] ?? args[at + 1]] : []));
  const script = args.find((arg) => !arg.startsWith('-') && arg !== 'run' && !loaded.includes(arg));
  const isModule = args.includes('-m');
  const named = [
    program.includes('/') && program,
    // `python -m pytest` runs a `pytest.py` that lies in the folder.
    isInterpreter && script && (isModule ? `${script.replaceAll('.', '/')}.py` : script),
    isInterpreter && script && isModule && `${script}/__main__.py`,
    ...loaded.filter((file) => !/^(mkdir|grep|cp|rm|wc)$/.test(program) && file?.includes('.')),
  ];
  return named.flatMap((file) => (file ? [posix.join(folder, file)] : []));
}

/** The value of an option such as `-C DIR` or `--directory=DIR`. */
export function optionOf({ args }: Call, name: RegExp): string | undefined {
  const at = args.findIndex((arg) => name.test(arg.split('=')[0] ?? ''));
  return at < 0 ? undefined : (args[at]?.split('=')[1] ?? args[at + 1]);
}
