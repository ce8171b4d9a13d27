import { countRan, type Diagnostic, type Parsed, type TestCase, testName } from '../parser.ts';
import type { Element } from './xml.ts';

export function junit(document: Element): Parsed {
  const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];

  function visit(suite: Element): void {
    for (const test of suite.children('testcase')) {
      const { name: title, classname, file = suite.attributes.file } = test.attributes;
      const isFile = /\.[cm]?[jt]sx?$/.test(classname ?? '');
      const path = file ?? (isFile ? classname : undefined);
      // node:test gives every test the class "test".
      const owner = isFile ? undefined : classname === 'test' ? suite.attributes.name : classname;
      const name = testName(owner, title);
      const faults = [...test.children('failure'), ...test.children('error')];
      const isLoad = title === path || faults[0]?.attributes.message === 'collection failure';
      const isSkipped = test.children('skipped').length > 0;
      if (!isLoad)
        tests.push({ path, name, status: isSkipped ? 'skipped' : faults.length > 0 ? 'failed' : 'passed' });

      for (const { attributes, text } of isSkipped ? [] : faults) {
        const said = (isLoad && /^E +(.*)/m.exec(text)?.[1]) || attributes.message || text;
        const message = said.trim().split('\n')[0] ?? '';
        diagnostics.push({
          kind: isLoad ? 'load' : 'test',
          path,
          name: isLoad ? undefined : name,
          message,
          context: text,
        });
      }
    }
    for (const inner of [...suite.children('testsuites'), ...suite.children('testsuite')]) visit(inner);
  }

  visit(document);
  return { diagnostics, tests, ran: countRan(tests) };
}
