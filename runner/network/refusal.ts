/** A request that the rules forbid, as opposed to one that failed. */
export class Refusal extends Error {
  /** As it would be written in `network.allow`. Absent where no entry there would help. */
  readonly host: string | undefined;

  constructor(why: string, url?: URL) {
    super(why);
    this.host = url?.host;
  }
}
