import { fail, failureOf } from '../../core/protocol/reasons.ts';
import { allSteps, WorkflowFile } from '../../core/protocol/workflow-file.ts';
import { isBuiltIn, WORKFLOWS_FOLDER, type WorkflowOffer } from '../../core/protocol/workflows.ts';
import { parseYamlFile } from '../config/yaml-file.ts';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';
import { checkWorkflow } from './rules.ts';

/** A workflow is stored with its task, in a row of bounded size. */
const MAX_BYTES = 100_000;
const MAX_OFFERED = 50;

const SoundWorkflow = WorkflowFile.superRefine(checkWorkflow);

export function parseWorkflow(path: string, bytes: Uint8Array): WorkflowFile {
  if (bytes.length > MAX_BYTES) fail('config.invalid', `${path} is larger than ${MAX_BYTES / 1000} KB`);
  const file = parseYamlFile(path, bytes, SoundWorkflow);
  // Anchors can multiply it.
  return JSON.stringify(file).length > 2 * MAX_BYTES ? fail('config.invalid', `${path} is too large`) : file;
}

/** The name of the workflow in a file of the workflows' folder. A built-in one cannot be replaced. */
export function workflowNameOf(fileName: string): string | undefined {
  const name = /^(\w[\w.-]{0,99})\.ya?ml$/i.exec(fileName)?.[1];
  return name && !isBuiltIn(name) ? name : undefined;
}

async function pathsByName(git: Git, base: string): Promise<Map<string, string>> {
  const paths = await new TreeFiles(git, base).paths(`${WORKFLOWS_FOLDER}/`);
  return new Map(
    paths.flatMap((path) => {
      const name = workflowNameOf(path.slice(WORKFLOWS_FOLDER.length + 1));
      return name ? [[name, path]] : [];
    }),
  );
}

async function readAt(git: Git, base: string, path: string): Promise<WorkflowFile> {
  return parseWorkflow(path, (await git.file(base, path)) ?? new Uint8Array());
}

/** From the base commit alone, so that a change cannot rewrite its own process. */
export async function readWorkflow(git: Git, base: string, name: string): Promise<WorkflowFile> {
  const paths = await pathsByName(git, base);
  return readAt(git, base, paths.get(name) ?? fail('workflow.unknown', name));
}

/** The repository's own. A broken one is described by its fault. */
export async function listWorkflows(git: Git, base: string): Promise<WorkflowOffer[]> {
  const describe = ([name, path]: [string, string]): Promise<WorkflowOffer> =>
    readAt(git, base, path).then(
      ({ description = '', steps }) => ({
        name,
        description,
        uses: allSteps(steps).flatMap(({ use }) => use ?? []),
      }),
      (error) => ({ name, description: failureOf(error).message, uses: [] }),
    );
  return Promise.all([...(await pathsByName(git, base))].slice(0, MAX_OFFERED).map(describe));
}
