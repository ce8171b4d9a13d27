import type { Choices } from '../../core/protocol/choice.ts';
import { inHome } from '../home.ts';
import { readJson, writeWhole } from '../support/files.ts';

const path = (): string => inHome('choices.json');

/** A task's picks, over those that a person asked to have remembered. */
export function withRemembered(picked: Choices): Choices {
  const { all, ...finer } = readJson<Choices>(path()) ?? {};
  // What was remembered for one agent means nothing to another.
  if (picked.all?.agent && picked.all.agent !== all?.agent) return picked;
  return { ...finer, ...picked, all: { ...all, ...picked.all } };
}

export function remember(choices: Choices): void {
  writeWhole(path(), JSON.stringify(choices));
}
