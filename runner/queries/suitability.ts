import { fail } from '../../core/protocol/reasons.ts';
import type { Plan } from '../checks/plan.ts';
import type { RunnerConfig } from '../config/runner-config.ts';

export function refuseIfUnsuited({ gpu }: RunnerConfig, { needs }: Plan): void {
  if (needs.gpu && !gpu) fail('runner.no_gpu');
}
