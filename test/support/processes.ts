import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

function describe(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
    const [state, parent] = fields;
    return state === 'Z'
      ? undefined
      : { pid: Number(pid), parent: Number(parent), born: fields[19], command };
  } catch {
    return undefined;
  }
}

/** A process that the test started, and all below it. */
export function family(pid) {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && describe(name)) || []);
  const found = all.filter((one) => one.pid === pid);
  for (const member of found) found.push(...all.filter((one) => one.parent === member.pid));
  return found;
}

const PARTS = {
  runner: /^sluice runner$/,
  'control-plane': /^sluice control-plane$/,
  workerd: /workerd serve/,
  supervisor: /./,
};

export function partOf(supervisor, name) {
  return family(supervisor).find(({ command }) => PARTS[name].test(command));
}

/** Kills the parts with -9, and gives the commands of any of their descendants that live on. */
export async function killParts(supervisor, ...names) {
  const victims = names.flatMap((name) => partOf(supervisor, name) ?? []);
  const doomed = victims.flatMap(({ pid }) => family(pid));
  for (const { pid } of victims) process.kill(pid, 'SIGKILL');

  // Nothing tells of the end of another's child, so this has to poll.
  const living = () => doomed.filter(({ pid, born }) => describe(pid)?.born === born);
  for (const deadline = Date.now() + 10_000; living().length > 0 && Date.now() < deadline; ) await delay(10);
  return living().map(({ command }) => command);
}

export function residentMegabytes(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1]) / 1024;
}
