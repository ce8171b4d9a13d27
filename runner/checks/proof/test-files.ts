const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|__snapshots__|tests?|specs?|e2e|testdata)\/|(^|[/._-])(tests?|specs?|conftest)\.\w+$|(^|\/)test[_-][^/]*$|[a-z](Tests?|IT)\.\w+$/;

/** A test, or a helper or fixture that lives with tests. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

export function isCode(path: string): boolean {
  return /\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|rb|php|cs|sh|bats|t)$/.test(path);
}
