import type { TreeFiles } from '../../git/tree-files.ts';
import { detectGo } from './go.ts';
import { detectGradle } from './gradle.ts';
import { detectMake } from './make.ts';
import { detectMaven } from './maven.ts';
import { detectNode } from './node.ts';
import { detectPhp } from './php.ts';
import { CHECK_KINDS, type Project } from './project.ts';
import { detectPython } from './python.ts';
import { detectRuby } from './ruby.ts';
import { detectRust } from './rust.ts';

const DETECTORS = [
  detectNode,
  detectPython,
  detectGo,
  detectRust,
  detectMaven,
  detectGradle,
  detectRuby,
  detectPhp,
];

export async function detectProjects(files: TreeFiles): Promise<Project[]> {
  const found = (await Promise.all(DETECTORS.map((detect) => detect(files)))).filter(
    (one) => one !== undefined,
  );
  // Beside an ecosystem's own tests, a Makefile mostly runs them again, or builds a release.
  const make = found.some(({ checks }) => checks.test) ? undefined : await detectMake(files);
  return make ? [...found, make] : found;
}

/** By name. Where several projects have a check of one kind, each name tells whose it is, as in `test:go`. */
export function checksOf(projects: Project[]): [name: string, run: string][] {
  return CHECK_KINDS.flatMap((kind) => {
    const found = projects.flatMap(({ name, checks }) => (checks[kind] ? [{ name, run: checks[kind] }] : []));
    return found.map(({ name, run }): [string, string] => [found.length > 1 ? `${kind}:${name}` : kind, run]);
  });
}
