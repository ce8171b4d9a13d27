import * as z from 'zod';
import { parseXml } from '../diagnostics/formats/xml.ts';

/** Where coverage tools write by default, or by custom. */
export const COVERAGE_FILES = [
  ...['coverage/lcov.info', 'coverage/coverage-final.json', 'coverage/cobertura-coverage.xml'],
  ...['lcov.info', 'coverage.lcov', 'coverage.xml', 'cobertura.xml'],
  ...['coverage.out', 'cover.out', 'coverage.txt', 'c.out'],
];

export interface Stretch {
  from: number;
  to: number;
  ran: boolean;
}

/** A file may be listed more than once. Its path is as the tool spells it. */
export type Coverage = { path: string; stretches: Stretch[] }[];

const line = (number: unknown, hits: unknown): Stretch => ({
  from: Number(number),
  to: Number(number),
  ran: Number(hits) > 0,
});

/** lcov, Istanbul's JSON, Cobertura or a profile of Go's. Undefined for anything else. */
export function parseCoverage(text: string): Coverage | undefined {
  try {
    if (/^mode: (set|count|atomic)\n/.test(text)) return goProfile(text);
    if (/^(TN|SF):/.test(text)) return lcov(text);
    if (/^<coverage\b/m.test(text.slice(0, 1000).replace('?>', '\n'))) return cobertura(text);
    return text.startsWith('{') && text.includes('"statementMap"') ? istanbul(text) : undefined;
  } catch {
    return undefined;
  }
}

function lcov(text: string): Coverage {
  return text
    .split(/^SF:/m)
    .slice(1)
    .map((record) => ({
      path: record.slice(0, record.indexOf('\n')).trim(),
      stretches: [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, number, hits]) => line(number, hits)),
    }));
}

function goProfile(text: string): Coverage {
  const blocks = Map.groupBy(
    text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm),
    ([, path = '']) => path,
  );
  return [...blocks].map(([path, found]) => ({
    path,
    stretches: found.map(([, , from, to, hits]) => ({
      from: Number(from),
      to: Number(to),
      ran: hits !== '0',
    })),
  }));
}

function cobertura(text: string): Coverage {
  const below = (path: string[], from = [parseXml(text)]) =>
    path.reduce((all, tag) => all.flatMap((one) => one.children(tag)), from);
  return below(['coverage', 'packages', 'package', 'classes', 'class']).map((file) => ({
    path: file.attributes.filename ?? '',
    stretches: below(['lines', 'line'], [file]).map(({ attributes }) =>
      line(attributes.number, attributes.hits),
    ),
  }));
}

const Istanbul = z.record(
  z.string(),
  z.object({
    statementMap: z.record(z.string(), z.object({ start: z.object({ line: z.number() }) })),
    s: z.record(z.string(), z.number()),
  }),
);

/** As Istanbul itself counts: a statement stands for the line on which it starts. */
function istanbul(text: string): Coverage {
  return Object.entries(Istanbul.parse(JSON.parse(text))).map(([path, { statementMap, s }]) => ({
    path,
    stretches: Object.entries(statementMap).map(([id, { start }]) => line(start.line, s[id])),
  }));
}
