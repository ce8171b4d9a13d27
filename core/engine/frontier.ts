import type { Condition, Reference } from './condition.ts';
import { child, isWithin, type Path, treePath } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';
import type { LoopNode, Node, StepNode } from './tree.ts';

/** Something that the engine can do now. */
export type Move =
  | { type: 'start'; path: Path; node: StepNode }
  | { type: 'choose'; path: Path; condition: Condition }
  | { type: 'list'; path: Path; over: Reference }
  | { type: 'overrun'; max: number };

/** Finished, or the moves that are possible. None are while it waits for open work. */
type Progress = 'finished' | Move[];

/** Walks the task's trees against what has happened in them. */
export function frontier(state: State): Progress {
  const attempts = new Map<Path, Work>(liveWork(state).map((work) => [work.path, work]));
  const failures = [...attempts.values()].filter((work) => work.status === 'failed');

  function walk(node: Node, path: Path): Progress {
    switch (node.kind) {
      case 'step': {
        const status = attempts.get(path)?.status;
        if (status === undefined || status === 'stopped') return [{ type: 'start', path, node }];
        return status === 'done' || status === 'skipped' ? 'finished' : [];
      }
      case 'sequence':
        return inTurn(node.nodes, (part, index) => walk(part, child(path, 's', index)));
      case 'parallel':
        return together(node.nodes.map((part, index) => walk(part, child(path, 'p', index))));
      case 'when': {
        const taken = state.choices[path];
        if (taken === undefined) return [{ type: 'choose', path, condition: node.condition }];
        const branch = taken ? node.body : node.otherwise;
        return branch ? walk(branch, child(path, 'b', taken ? 0 : 1)) : 'finished';
      }
      case 'loop':
        return walkLoop(node, path);
      case 'map':
        return walkMap(node.over, node.body, path);
      case 'lane': {
        const inside = child(path, 'l', 0);
        const hasFailed = failures.some((work) => isWithin(work.path, inside));
        return hasFailed ? walk(node.otherwise, child(path, 'b', 1)) : walk(node.body, inside);
      }
    }
  }

  function walkLoop({ condition, firstRound, max, onLimit, body }: LoopNode, path: Path): Progress {
    for (let round = 0; round < max || onLimit === 'fail'; round++) {
      const roundPath = child(path, 'r', round);
      const taken = (round === 0 && firstRound === 'always') || state.choices[roundPath];
      if (taken === undefined) return [{ type: 'choose', path: roundPath, condition }];
      if (!taken) break;
      if (round === max) return [{ type: 'overrun', max }];
      const progress = walk(body, child(roundPath, 'b', 0));
      if (progress !== 'finished') return progress;
    }
    return 'finished';
  }

  function walkMap(over: Reference, body: Node, path: Path): Progress {
    const items = state.lists[path];
    if (!items) return [{ type: 'list', path, over }];
    const progressOf = new Map<string, Progress>();
    for (const [index, item] of items.entries()) {
      const ready = item.needs.every((id) => progressOf.get(id) === 'finished');
      progressOf.set(item.id, ready ? walk(body, child(path, 'i', index)) : []);
    }
    return together([...progressOf.values()]);
  }

  return inTurn(state.trees, (tree, index) => (tree ? walk(tree, treePath(index)) : 'finished'));
}

function inTurn<T>(parts: T[], progressOf: (part: T, index: number) => Progress): Progress {
  for (const [index, part] of parts.entries()) {
    const progress = progressOf(part, index);
    if (progress !== 'finished') return progress;
  }
  return 'finished';
}

function together(branches: Progress[]): Progress {
  const unfinished = branches.filter((progress) => progress !== 'finished');
  return unfinished.length === 0 ? 'finished' : unfinished.flat();
}
