/** Each includes those before it. To `review` is to answer what a task asks, which can send its agent back to work. */
export const RUNNER_ACCESS = ['nothing', 'review', 'use'] as const;
export type RunnerAccess = (typeof RUNNER_ACCESS)[number];

export const OTHERS_MAY: Record<RunnerAccess, string> = {
  nothing: 'They see its tasks, and can do nothing to them.',
  review: 'They can approve its tasks or send them back, but start none.',
  use: 'They can use it as far as their role allows.',
};

/** What a runner's owner lets a person do with it. No role widens that. */
export function allows(
  { owner, users, others }: { owner: { id: string }; users: string[]; others: RunnerAccess },
  personId: string,
  wanted: RunnerAccess,
): boolean {
  if (owner.id === personId || users.includes(personId)) return true;
  return RUNNER_ACCESS.indexOf(others) >= RUNNER_ACCESS.indexOf(wanted);
}
