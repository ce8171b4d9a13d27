import { SECOND } from '../scheduler.ts';
import { Outage, type World } from '../world.ts';
import type { SimulatedObject } from './object.ts';

/** A call to an object. Calls keep no order, and one that fails may or may not have had its effect. */
export function call(world: World, target: SimulatedObject, method: (instance) => unknown): Promise<unknown> {
  const { scheduler, random } = world;
  const caller = scheduler.current;
  const latency = () => random.spread(1, world.strikes('call slow') ? 10 * SECOND : 30);

  return new Promise((resolve, reject) => {
    const fail = () => scheduler.after(latency(), () => reject(new Outage()), caller);
    const reply = {
      resolve: (value) =>
        world.strikes('reply lost') ? fail() : scheduler.after(latency(), () => resolve(value), caller),
      reject: fail,
    };
    const leave = () =>
      world.strikes('call lost') ? fail() : scheduler.after(latency(), () => target.handle(method, reply));
    if (caller?.whenDurable) caller.whenDurable(leave);
    else leave();
  });
}
