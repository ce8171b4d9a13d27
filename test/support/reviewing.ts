import { join } from 'node:path';
import { makeRepository, withChecks } from './repository.ts';
import { scratch } from './scratch.ts';

const ROLES = {
  repair: '## Your earlier reply',
  review: 'Review a change',
  attack: 'Try to break',
  refute: 'A reviewer made',
  tests: 'The claims below say',
  brainstorm: 'Think through',
  spec: 'Write a spec',
  critique: 'Judge the quality',
  plan: 'Plan how',
  replan: 'One item of a plan',
  resolve: '## Files in conflict',
  build: '\\(Carry out the request, along\\|Do the part of the request\\)',
  fix: '## What to do now',
  implement: '',
};

/**
 * An agent that knows its role by its prompt. For each role it gets a shell script, or a value to reply with.
 * It prints its prompt to the transcript.
 */
export function castAgent(parts) {
  const files = Object.entries(parts).map(([role, part]) => [
    role,
    typeof part === 'string' ? part : `cat <<'END'\n${JSON.stringify(part)}\nEND`,
  ]);
  const folder = scratch(Object.fromEntries(files));
  const cases = Object.entries(ROLES)
    .filter(([role]) => role in parts)
    .map(([role, words]) => `if grep -q '^${words}' /tmp/prompt; then exec sh -e ${join(folder, role)}; fi`);
  return {
    kind: 'command',
    read: [folder],
    command: ['sh', '-c', ['tee /tmp/prompt >&2', ...cases].join('\n')],
  };
}

export const BROKEN =
  'export function mean(list) {\n  const sum = list.reduce((a, b) => a + b, 0);\n  return sum / 2;\n}\n';

/** A small project, to which `WRITES_MEAN` adds a function with a defect. */
export function numbersProject(config = {}, files = {}) {
  return makeRepository({
    ...withChecks({ test: 'node --test' }, config),
    'package.json': '{"type":"module"}',
    'mean.js': 'export function mean(list) {\n  return 0;\n}\n',
    'report.js':
      "import { mean } from './mean.js';\nexport const report = (scores) => mean(scores).toFixed(1);\n",
    'legacy.js': 'export const half = (list) => list.length / 2;\n',
    'first.test.js': "import test from 'node:test';\ntest('first', () => {});\n",
    ...files,
  });
}

export const WRITES_MEAN = `cat > mean.js <<'END'\n${BROKEN}END`;
export const MENDS_MEAN = "sed -i 's|sum / 2|sum / list.length|' mean.js";

export function claim(more = {}) {
  const place = { path: 'mean.js', line: 3, quote: 'return sum / 2;' };
  return {
    ...place,
    title: 'Divides by two',
    why: 'Three numbers give the wrong mean.',
    dimension: 'correctness',
    severity: 'high',
    ...more,
  };
}

export function testOfMean(id, expected = 2) {
  const content = `import assert from 'node:assert';\nimport test from 'node:test';\nimport { mean } from './mean.js';
test('mean of three, for ${id}', () => assert.equal(mean([1, 2, 3]), ${expected}));\n`;
  return { id, path: `${id}.test.js`, content };
}

export const stand = (...ids) => ({
  verdicts: ids.map((id) => ({ id, verdict: 'stands', why: 'It does.' })),
});
