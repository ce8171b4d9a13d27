import * as z from 'zod';
import { countRan, type Diagnostic, explained, type Parsed, type TestCase, testName } from '../parser.ts';

const SarifLocation = z.object({
  physicalLocation: z
    .object({
      artifactLocation: z.object({ uri: z.string().optional() }).optional(),
      region: z.object({ startLine: z.number().optional() }).optional(),
    })
    .optional(),
});

const SarifResult = z.object({
  ruleId: z.string().nullish(),
  level: z.string().default('warning'),
  message: z.object({ text: z.string().default('') }),
  locations: z.array(SarifLocation).default([]),
});

const Sarif = z.object({ runs: z.array(z.object({ results: z.array(SarifResult) })) }).transform(
  ({ runs }): Parsed => ({
    diagnostics: runs
      .flatMap(({ results }) => results)
      .map(({ ruleId, level, message, locations }) => ({
        kind: 'static',
        path: locations[0]?.physicalLocation?.artifactLocation?.uri,
        line: locations[0]?.physicalLocation?.region?.startLine,
        name: ruleId ?? undefined,
        ...explained(message.text.split('\n')),
        isWarning: level !== 'error',
      })),
  }),
);

const EslintMessage = z.object({
  ruleId: z.string().nullish(),
  severity: z.number(),
  message: z.string(),
  line: z.number().optional(),
});

const Eslint = z.array(z.object({ filePath: z.string(), messages: z.array(EslintMessage) })).transform(
  (files): Parsed => ({
    diagnostics: files.flatMap(({ filePath: path, messages }) =>
      messages.map(({ ruleId, severity, message, line }) => ({
        kind: 'static',
        path,
        line,
        name: ruleId ?? undefined,
        message,
        isWarning: severity < 2,
      })),
    ),
  }),
);

const Ruff = z
  .array(
    z.object({
      filename: z.string(),
      code: z.string().nullable(),
      message: z.string(),
      location: z.object({ row: z.number() }),
    }),
  )
  .transform(
    (problems): Parsed => ({
      diagnostics: problems.map(({ filename: path, code, message, location }) => ({
        kind: 'static',
        path,
        line: location.row,
        name: code ?? undefined,
        message,
      })),
    }),
  );

const JestTest = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
});

const JestFile = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string().default(''),
  assertionResults: z.array(JestTest),
});

/** Vitest writes the same. */
const Jest = z.object({ testResults: z.array(JestFile) }).transform(({ testResults }): Parsed => {
  const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];
  for (const { name: path, status, message, assertionResults } of testResults) {
    for (const { ancestorTitles, title, status, failureMessages } of assertionResults) {
      const name = testName(...ancestorTitles, title);
      tests.push({ path, name, status: status === 'passed' || status === 'failed' ? status : 'skipped' });
      if (status === 'failed')
        diagnostics.push({
          kind: 'test',
          path,
          name,
          ...explained((failureMessages ?? []).join('\n').split('\n')),
        });
    }
    if (status === 'failed' && !assertionResults.some((test) => test.status === 'failed'))
      diagnostics.push({
        kind: 'load',
        path,
        ...explained(message.split('\n').filter((line) => !line.includes('●'))),
      });
  }
  return { diagnostics, tests, ran: countRan(tests) };
});

export const JsonReport = z.union([Sarif, Jest, Eslint, Ruff]);
