import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { fail, failureOf } from '../../../core/protocol/reasons.ts';
import {
  accessOf,
  type Conditions,
  type FileStep,
  WorkflowFile,
} from '../../../core/protocol/workflow-file.ts';
import { BUILT_IN_WORKFLOWS, WORKFLOWS_FOLDER } from '../../../core/protocol/workflows.ts';
import { findCheckout } from '../../git/locate.ts';
import { namesIn } from '../../support/files.ts';
import { parseWorkflow, workflowNameOf } from '../../workflows/read.ts';
import type { Output } from '../follow.ts';
import { readInput } from '../read-input.ts';
import { type Line, oneLine, print, printJson, styled } from '../terminal.ts';

// These read the working files, so that a workflow can be tried before it is committed.

type Options = Output & { repo?: string };

const IS_FILE = /\.ya?ml$/i;

async function filesIn(repo = '.'): Promise<{ name: string | undefined; path: string }[]> {
  const folder = join(await findCheckout(resolve(repo)), WORKFLOWS_FOLDER);
  const files = namesIn(folder).filter((file) => IS_FILE.test(file));
  return files.map((file) => ({ name: workflowNameOf(file), path: relative('.', join(folder, file)) }));
}

async function read(named: string, repo: string | undefined): Promise<WorkflowFile> {
  const path = IS_FILE.test(named) ? named : (await filesIn(repo)).find(({ name }) => name === named)?.path;
  return parseWorkflow(path ?? named, Buffer.from(await readInput(path ?? fail('workflow.unknown', named))));
}

function inspect({ name, path }: { name: string | undefined; path: string }): {
  name?: string;
  path: string;
  description?: string;
  fault?: string;
} {
  if (!name)
    return { path, fault: `${path} has the name of a built-in workflow, or one that is not a word.` };
  try {
    return { name, path, description: parseWorkflow(path, readFileSync(path)).description };
  } catch (error) {
    return { name, path, fault: failureOf(error).message };
  }
}

export async function list({ repo, json }: Options): Promise<void> {
  const own = (await filesIn(repo)).map(inspect);
  const all = [
    ...BUILT_IN_WORKFLOWS.map(({ uses: _, ...offer }) => offer),
    ...own.map(({ path, name = path, description = '', fault }) => ({
      name,
      description: fault ?? description,
    })),
  ];
  if (json) printJson(all);
  else
    print(
      ...all.map(
        ({ name, description }): Line => [
          `${oneLine(name).padEnd(14)}  `,
          styled('dim', oneLine(description)),
        ],
      ),
    );
}

export async function check(named: string | undefined, { repo, json }: Options): Promise<void> {
  if (named) await read(named, repo);
  const results: ReturnType<typeof inspect>[] = named
    ? [{ path: named }]
    : (await filesIn(repo)).map(inspect);
  if (results.some(({ fault }) => fault)) process.exitCode = 2;
  if (json) printJson(results.map(({ path, fault = null }) => ({ path, fault })));
  else if (results.length === 0) print(`There is no workflow in ${WORKFLOWS_FOLDER}/.`);
  else
    print(
      ...results.map(({ path, fault }) =>
        fault ? [styled('red', '✗ '), oneLine(fault)] : [styled('green', '✓ '), oneLine(path)],
      ),
    );
}

export async function show(named: string, { repo, json }: Options): Promise<void> {
  const builtIn = BUILT_IN_WORKFLOWS.find(({ name }) => name === named);
  const file: WorkflowFile = builtIn
    ? { description: builtIn.description, steps: builtIn.uses.map((use) => ({ use })) }
    : await read(named, repo);
  if (json) printJson(file);
  else
    print(
      [styled('bold', oneLine(named)), styled('dim', `  ${oneLine(file.description ?? '')}`)],
      ...outline(file.steps, '  '),
    );
}

export function schema(): void {
  printJson(z.toJSONSchema(WorkflowFile, { io: 'input', target: 'draft-7' }));
}

function outline(steps: FileStep[], margin: string): Line[] {
  return steps.flatMap((step) => {
    const asides = [
      step.id && `as ${step.id}`,
      inWords('if', step.if),
      inWords('unless', step.unless),
      step.optional && 'optional',
    ];
    return [
      [
        margin + oneLine(headingOf(step)),
        styled('dim', asides.map((aside) => (aside ? `  ${oneLine(aside)}` : '')).join('')),
      ],
      ...outline(step.steps ?? step.parallel ?? step.repeat ?? [], `${margin}  `),
      ...(step.else ? [`${margin}else:`, ...outline(step.else, `${margin}  `)] : []),
    ];
  });
}

function headingOf(step: FileStep): string {
  const { agent, run, use, ask, wait, title } = step;
  if (agent) return `agent, with ${accessOf(step)} access: ${title ?? agent}`;
  if (run) return `run: ${run}`;
  if (ask) return `ask: ${Object.keys(ask).join(', ')}`;
  if (wait)
    return `wait for ${[wait.signal && `the signal ${wait.signal}`, wait.minutes && `${wait.minutes} min`].filter(Boolean).join(' or ')}`;
  if (step.repeat) return `repeat, at most ${step.max ?? 3} times, ${inWords('until', step.until)}:`;
  return use ?? (step.parallel ? 'side by side:' : step.for ? `for each item of ${step.for}:` : 'in turn:');
}

function inWords(word: string, conditions: Conditions | undefined): string | undefined {
  const parts = Object.entries(conditions ?? {}).map(
    ([value, wanted]) => `${value} is ${[wanted].flat().join(' or ')}`,
  );
  return conditions && `${word} ${parts.join(' and ')}`;
}
