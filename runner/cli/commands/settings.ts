import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { firstIssue } from '../../../core/protocol/common.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import type { Budget } from '../../../core/protocol/terms.ts';
import { cliKinds, clis } from '../../agents/clis.ts';
import { AgentConfig } from '../../agents/config.ts';
import { guideTo } from '../../agents/registry.ts';
import { editRunnerConfig } from '../../config/edit-config.ts';
import { readRunnerConfig } from '../../config/runner-config.ts';
import { refreshExchangeRates, refreshPrices } from '../../metering/refresh.ts';
import type { Output } from '../follow.ts';
import { canAsk, oneLine, print, printJson } from '../terminal.ts';

// What only this machine's owner may change, so none of it goes through the control plane.

function report(json: boolean | undefined, value: unknown, words: string): void {
  if (json) printJson(value);
  else print(oneLine(words));
}

export function addAgent(
  name: string,
  command: string[],
  { json, ...given }: Output & { kind?: string; path?: string },
): void {
  if (Object.hasOwn(readRunnerConfig().agents, name))
    fail('request.invalid', `there already is an agent called ${name}`);
  const kind = given.kind ?? (command.length > 0 ? 'command' : name);
  const entry = {
    kind,
    ...given,
    ...(given.path && { path: resolve(given.path) }),
    ...(command.length > 0 && { command }),
  };
  const { error } = AgentConfig.safeParse(entry);
  if (error) fail('request.invalid', firstIssue(error));
  editRunnerConfig(['agents', name], entry);
  report(json, entry, `Added ${name}. Try it with \`sluice agents test ${name}\`.`);
}

export async function installAgent(kind: string, { json }: Output): Promise<void> {
  const known =
    cliKinds.find((each) => each === kind) ?? fail('request.invalid', `the kinds are ${cliKinds.join(', ')}`);
  const guide = guideTo(known);
  if (json) return printJson(guide);
  const { install, signIn, isInstalled } = guide;
  const title = clis[known].isPreset ? `${clis.claude.title}, which runs ${guide.title},` : guide.title;
  print(isInstalled ? `${title} is installed.` : `Install ${title} with: ${install}`);
  if (
    !isInstalled &&
    canAsk() &&
    (await (await import('../ask.ts')).agrees('Run that now, outside the sandbox?'))
  ) {
    if (spawnSync('sh', ['-c', install], { stdio: 'inherit' }).status !== 0) fail('install.failed', install);
  }
  const next = clis[known].isPreset
    ? `add it with \`sluice agents add ${kind} --model ID\``
    : `try it with \`sluice agents test ${kind}\``;
  print(`To sign in: ${signIn}`, `Then ${next}.`);
}

export function removeAgent(name: string, { json }: Output): void {
  if (!Object.hasOwn(readRunnerConfig().agents, name)) fail('agent.unknown', name);
  editRunnerConfig(['agents', name], undefined);
  report(json, { removed: name }, `Removed ${name}.`);
}

export function setRunnerBudget(period: 'day' | 'month', budget: Budget, { json }: Output): void {
  for (const [unit, amount] of Object.entries(budget)) editRunnerConfig(['budget', period, unit], amount);
  report(
    json,
    readRunnerConfig().budget,
    `The ${period}'s budget is set. A task that it paused goes on with \`sluice resume\`.`,
  );
}

export async function prices({ json }: Output): Promise<void> {
  await Promise.all([refreshPrices(), readRunnerConfig().currency !== 'USD' && refreshExchangeRates()]);
  report(json, { refreshed: true }, 'Runs from now on use the newest prices. Stored costs stay as they are.');
}
