/** What a review can look at besides correctness. */
export const DIMENSIONS = [
  'security',
  'maintainability',
  'testability',
  'usability',
  'stability',
  'performance',
  'observability',
  'operational-readiness',
  'data-integrity',
  'developer-experience',
  'accessibility',
  'internationalisation',
  'backward-compatibility',
  'privacy',
] as const;
export type DimensionName = (typeof DIMENSIONS)[number];
