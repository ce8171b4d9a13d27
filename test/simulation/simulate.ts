import type { State } from '../../core/engine/state.ts';
import { SPEC } from '../support/engine.ts';
import { ControlPlane } from './control-plane.ts';
import { brewStorm } from './faults.ts';
import { checkAtRest, storedState } from './invariants.ts';
import { People } from './people.ts';
import { Machine } from './runner/machine.ts';
import { HOUR, SECOND } from './scheduler.ts';
import { standIn } from './stand-ins.ts';
import { World } from './world.ts';

const OWN = {
  steps: [
    { parallel: [{ agent: 'One' }, { run: 'two' }, { wait: { minutes: 1 } }] },
    { repeat: [{ run: 'three', id: 'three' }], until: { 'three.ok': true } },
    ...['checks', 'approve', 'commit'].map((use) => ({ use })),
  ],
};
const WORKFLOWS = [
  ...Array(3).fill({ workflow: 'quick' }),
  { workflow: 'standard' },
  { workflow: 'full' },
  { workflow: 'full', plan: 'given' },
  { workflow: 'own', definition: OWN },
];

/** Longer than any deadline, and shorter than a transcript is kept. */
const QUIET_MS = 48 * HOUR;
const MAX_TURNS = 100_000;
const MAX_UNBLOCKINGS = 40;

/** One run: a storm of faults and people, then a calm in which every task must come to rest. */
export async function simulate(seed: number, print?: (...words: unknown[]) => void): Promise<World> {
  const world = new World(seed, print);
  using _ = standIn(world);
  try {
    const people = populate(world);
    await runUntilQuiet(world);
    await unblockAll(world, people);
  } catch (error) {
    world.report(error);
  }
  for (const { storage } of world.objects) storage.close();
  return world;
}

function populate(world: World): People[] {
  const { random, scheduler, history } = world;
  const stormMs = random.spread(5 * SECOND, 150 * SECOND);
  const controlPlane = new ControlPlane(world);
  const runners = ['laptop', 'server'];
  for (const name of runners) new Machine(world, controlPlane.addRunner(name));

  const people = Array.from({ length: random.pick([1, 1, 2]) }, (_, index) => {
    const id = `task00000${index}`;
    controlPlane.addTask({
      ...SPEC,
      id,
      runner: random.pick(runners),
      base: { ...SPEC.base, commit: history.root },
      ...random.pick(WORKFLOWS),
      guided: random.chance(0.3),
      reviewItems: random.chance(0.2),
      yes: random.chance(0.25),
      review: random.chance(0.25) ? { dimensions: [], adversarial: random.chance(0.5) } : null,
    });
    const pair = new People(world, id);
    scheduler.after(random.spread(1, stormMs / 4), () => pair.meddle(stormMs));
    return pair;
  });

  for (let left = random.between(0, 3); left > 0; left--) {
    scheduler.after(random.between(0, stormMs), () => commitToMain(world, `upstream${left}`));
  }
  brewStorm(world, stormMs);
  if (random.chance(0.15)) {
    scheduler.after(random.between(0, stormMs), () => {
      world.note('runner gone for good');
      random.pick(world.machines).goForGood();
    });
  }
  scheduler.after(stormMs, () => world.odds.clear());
  return people;
}

function commitToMain({ history, machines, random }: World, edit: string): void {
  const { branches } = random.pick(machines);
  const tip = branches.get('main');
  const tree = history.tree([...history.editsOf(history.treeOf(tip)), edit]);
  branches.set('main', history.commit(tree, [tip]));
}

async function runUntilQuiet(world: World): Promise<void> {
  const { scheduler } = world;
  // Resends and deadlines get an hour to make up for a mangled wire, which then breaks as a real one would have.
  scheduler.after(HOUR, () => {
    for (const machine of world.machines) machine.replaceMangledWire();
  });
  for (let turns = 0; scheduler.untilNextTurn < QUIET_MS && !world.violation; turns++) {
    if (turns === MAX_TURNS) world.violate('all comes to rest', `it is still busy after ${turns} turns`);
    await scheduler.step();
  }
}

/** A task that is given what it says it waits for must go on, and in the end finish. */
async function unblockAll(world: World, people: People[]): Promise<void> {
  for (let round = 0; !world.violation; round++) {
    checkAtRest(world);
    const blocked = [...world.listed.values()].find(
      ({ status }) => status === 'waiting' || status === 'paused',
    );
    if (!blocked) break;
    if (round === MAX_UNBLOCKINGS)
      world.violate('every task ends or waits for a named thing', `${blocked.id} stays ${blocked.status}`);
    for (const pair of people) world.scheduler.after(0, () => pair.unblock());
    await runUntilQuiet(world);
  }
  for (const { object } of world.tasks.values()) noteEnding(world, storedState(object));
}

function noteEnding(world: World, state: State | null): void {
  world.note(`task ${state ? (state.ended?.status ?? 'stranded') : 'deleted'}`);
  for (const { status, reason } of state?.work ?? [])
    if (status === 'stopped') world.note(`stop: ${reason.code}`);
}
