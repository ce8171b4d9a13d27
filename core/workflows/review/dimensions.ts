import type { DimensionName } from '../../protocol/dimensions.ts';

/** What a reviewer is to look for under each. */
export const CRITERIA: Record<DimensionName, string> = {
  security: 'injection, missing authorisation, unsafe input, exposed secrets',
  maintainability: 'repeated logic, misleading names, needless coupling',
  testability: 'behaviour that no test covers or can reach',
  usability: 'confusing flows, defaults or error messages',
  stability: 'races, leaks, unhandled failures, unbounded work',
  performance: 'work that grows faster than its input, needless round trips',
  observability: 'failures that leave no trace',
  'operational-readiness': 'configuration, rollout and rollback',
  'data-integrity': 'lost, doubled or half-written data, unsafe migrations',
  'developer-experience': 'awkward interfaces, outdated docs or set-up',
  accessibility: 'keyboard use, labels, contrast, focus',
  internationalisation: 'fixed languages, formats, time zones, encodings',
  'backward-compatibility': 'broken callers, formats or stored data',
  privacy: 'personal data that is collected, logged or kept needlessly',
};
