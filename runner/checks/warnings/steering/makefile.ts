/** These change how every recipe runs. */
export const ALWAYS_IN_FORCE = [
  'SHELL',
  '.SHELLFLAGS',
  'MAKEFLAGS',
  'PATH',
  '.IGNORE',
  '.ONESHELL',
  '.DEFAULT_GOAL',
  'include',
  'export',
];

export interface Definition {
  /** A target's prerequisites, a variable's value, or the files of every `include`. */
  words: string;
  recipe: string;
}

/** Targets and variables by name, in the file's order. */
export function parseMakefile(text: string): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  const define = (name: string, words: string): Definition => {
    const definition = definitions.get(name) ?? { words: '', recipe: '' };
    definition.words += ` ${words}`;
    definitions.set(name, definition);
    return definition;
  };

  let open: Definition[] = [];
  let isInDefine = false;
  for (const whole of text.replace(/\\\r?\n\s*/g, ' ').split('\n')) {
    const line = whole.trim();
    if (line === '' || line.startsWith('#')) continue;
    isInDefine &&= line !== 'endef';
    if (isInDefine || whole.startsWith('\t') || /^(ifn?(eq|def)|else|endif)\b/.test(line)) {
      for (const definition of open) definition.recipe += `${line}\n`;
      continue;
    }
    const [statement = ''] = line.split('#');
    const [, macro] = /^define (\S+)/.exec(statement) ?? [];
    const [, included] = /^[-s]?include (.*)/.exec(statement) ?? [];
    const [, exported, variable, value = ''] =
      /^(export )?(?:override )?([^\s:=?+!]+)\s*[:?+!]{0,3}=(.*)/.exec(statement) ?? [];
    const [, targets, needs = '', recipe] = /^([^:]+)::?([^;]*)(?:;(.*))?/.exec(statement) ?? [];
    isInDefine = macro !== undefined;
    open = [];
    if (macro) open = [define(macro, '')];
    else if (included) define('include', included);
    else if (variable) define(exported ? 'export' : variable, `${exported ? `${variable} ` : ''}${value}`);
    else if (targets)
      open = targets
        .trim()
        .split(/\s+/)
        .map((name) => define(name, needs));
    if (recipe) for (const definition of open) definition.recipe += `${recipe}\n`;
    if (exported && variable) define(variable, value);
  }
  return definitions;
}
