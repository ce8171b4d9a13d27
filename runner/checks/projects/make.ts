import type { Detector } from './project.ts';

export const detectMake: Detector = async (files) => {
  const makefile = await files.textOfAll(/^(GNUm|m|M)akefile$/);
  if (!makefile) return undefined;
  const rules = [...makefile.matchAll(/^([\w][\w ./-]*)::?(?![:=])/gm)];
  const targets = rules.flatMap(([, names = '']) => names.split(' '));
  function target(...names: string[]): string | undefined {
    const name = names.find((one) => targets.includes(one));
    return name && `make ${name}`;
  }
  return {
    name: 'make',
    tool: 'make',
    checks: {
      build: target('build', 'all'),
      types: target('typecheck', 'type-check'),
      lint: target('lint'),
      test: target('test', 'tests', 'check'),
    },
  };
};
