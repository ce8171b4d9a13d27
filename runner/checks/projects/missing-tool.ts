const NOT_FOUND = 127;

/** All that Python, Cargo and rustup print for a tool of theirs that is not installed. */
const LAUNCHERS = [
  /^\S*python[\d.]*: No module named \w+\s*$/,
  /^error: no such (sub)?command: /,
  /^error: '[\w-]+' is not installed for the toolchain /,
];

export function isToolMissing(code: number, output: string): boolean {
  return code === NOT_FOUND || LAUNCHERS.some((pattern) => pattern.test(output));
}
