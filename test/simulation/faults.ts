import { HOUR, MINUTE, SECOND } from './scheduler.ts';
import type { World } from './world.ts';

/** Faults that may strike wherever they fit, and the highest odds of that. */
export const HAZARDS = {
  'call lost': 0.1,
  'reply lost': 0.1,
  'call slow': 0.1,
  'crash before commit': 0.02,
  'crash after commit': 0.02,
  'alarm late': 0.5,
  'alarm twice': 0.3,
  'frame dropped': 0.1,
  'frame repeated': 0.15,
  'frame overtaken': 0.15,
  'crash between file writes': 0.03,
  'job fails': 0.1,
  'job hangs': 0.02,
  'runner busy': 0.3,
  'request repeated': 0.4,
  'page stale': 0.4,
};
export type Hazard = keyof typeof HAZARDS;

const anyObject = ({ random, objects }: World) => random.pick(objects);
const anyMachine = ({ random, machines }: World) => random.pick(machines);
const downtime = ({ random }: World) => random.spread(50, 2 * MINUTE);

/** Faults that come at a time of their own. */
export const MISHAPS: Record<string, (world: World) => void> = {
  'object evicted': (world) => anyObject(world).evict(),
  'object crashed': (world) => anyObject(world).crash(),
  'runner killed': (world) => anyMachine(world).kill(downtime(world)),
  'power lost': (world) => anyMachine(world).losePower(downtime(world)),
  'runner outdated': (world) => anyMachine(world).downgrade(downtime(world)),
  'disk full': (world) => anyMachine(world).fillDisk(world.random.spread(10, 5 * SECOND)),
  'socket closed': (world) => anyMachine(world).disconnect('closed', downtime(world)),
  'socket silent': (world) => anyMachine(world).disconnect('silent', downtime(world)),
  'clock forward': (world) => jump(world, world.random.spread(SECOND, 12 * HOUR)),
  'clock back': (world) => jump(world, -world.random.spread(10, 5 * MINUTE)),
};

function jump({ scheduler, objects }: World, ms: number): void {
  scheduler.skew += ms;
  for (const object of objects) object.armAlarm();
}

/** Each seed turns on its own share of the faults. With all of them on, few tasks would get far. */
export function brewStorm(world: World, lastsMs: number): void {
  const { random, scheduler } = world;
  const share = random.pick([0.15, 0.4, 0.8]);
  for (const [hazard, odds] of Object.entries(HAZARDS)) {
    if (random.chance(share)) world.odds.set(hazard, odds * random.fraction());
  }
  for (const [name, mishap] of Object.entries(MISHAPS)) {
    for (let left = random.chance(share) ? random.spread(1, 5) : 0; left > 0; left--) {
      scheduler.after(random.between(0, lastsMs), () => {
        world.note(name);
        mishap(world);
      });
    }
  }
}
