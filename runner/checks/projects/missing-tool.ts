const NOT_FOUND = 127;

/** What Python, Cargo, rustup and make print for a tool that is not installed. */
const LAUNCHERS = [
  /^\S*python[\d.]*: No module named \w+\s*$/,
  /^error: no such (sub)?command: /,
  /^error: '[\w-]+' is not installed for the toolchain /,
  /^g?make(\[\d+\])?: \*\*\* \[.*\] Error 127$/m,
];

export function isToolMissing(code: number, output: string): boolean {
  return code === NOT_FOUND || LAUNCHERS.some((pattern) => pattern.test(output));
}
