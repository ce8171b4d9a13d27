import type { Remark } from '../../core/protocol/common.ts';
import { tokenCount } from '../../core/protocol/cost.ts';
import type { AgentRun } from '../../core/protocol/jobs.ts';
import type { Budget } from '../../core/protocol/terms.ts';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';
import { addTokens, NO_TOKENS } from '../agents/usage.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { exchangeFor } from './exchange-rate.ts';
import { recordSpend } from './ledger.ts';
import type { Call } from './meter.ts';
import { type PriceList, priceAt, priceList } from './prices.ts';

const MAX_NAMES = 50;

const bare = (name: string): string => name.replace(/^.*\/|\[.*$|-(latest|\d{8}|\d{4}-\d\d-\d\d)$/g, '');

/** Adds up one run: each call as it ends, so that budgets hold while the agent works, and then the whole. */
export class Bill {
  readonly #config: RunnerConfig;
  readonly #task: string;
  readonly #calls: Call[] = [];
  readonly #tools = new Map<string, number>();
  readonly #skills = new Set<string>();
  #list: PriceList | undefined;
  #isCovered = false;

  constructor(config: RunnerConfig, task: string) {
    this.#config = config;
    this.#task = task;
  }

  /** The price list is large, so it is loaded only for a run that calls a model. */
  async open({ subscription }: { subscription: boolean }): Promise<void> {
    this.#isCovered = subscription;
    this.#list ??= await priceList();
  }

  addCall(call: Call): void {
    this.#calls.push(call);
    const usd = this.#isCovered ? 0 : (this.#price(call) ?? 0);
    if (call.tokens) recordSpend(this.#task, { usd, tokens: tokenCount(call.tokens) });
  }

  addEntry(entry: Entry): void {
    if (entry.type !== 'tool_call') return;
    const used = this.#tools.get(entry.name) ?? 0;
    if (used > 0 || this.#tools.size < MAX_NAMES) this.#tools.set(entry.name, used + 1);
    // A CLI either has a tool for skills, or reads their files.
    const pattern = /skill/i.test(entry.name)
      ? /"(?:skill|name)": "([^"]{1,100})"/
      : /([\w.-]{1,100})\/SKILL\.md/;
    const skill = pattern.exec(entry.text)?.[1];
    if (skill && this.#skills.size < MAX_NAMES) this.#skills.add(skill);
  }

  /** `reported` is the CLI's own account, which stands in where the proxy could count nothing. */
  close(reported: Usage): Omit<AgentRun, 'agent' | 'promptChars'> {
    const isUncounted = !this.#calls.some((call) => call.tokens);
    if (isUncounted && tokenCount(reported.tokens) > 0)
      this.addCall({ asked: null, served: reported.model, tokens: reported.tokens });
    const counted = this.#calls.filter((call) => call.tokens);
    const size = (call: Call): number => tokenCount(call.tokens ?? NO_TOKENS);
    const [main] = this.#calls.toSorted((a, b) => size(b) - size(a));

    const prices = counted.map((call) => this.#price(call));
    const listed =
      prices.length > 0 && !prices.includes(null) ? prices.map(Number).reduce((a, b) => a + b) : null;
    const isManual = counted.some((call) => this.#manualRate(call));
    const tokens = counted.map((call) => call.tokens ?? NO_TOKENS).reduce(addTokens, NO_TOKENS);
    // An agent that had to start afresh knows nothing of its first try.
    const own = isManual || tokenCount(reported.tokens) < tokenCount(tokens) ? null : reported.costUsd;
    const usd = own ?? listed;
    const source = isManual ? 'manual' : own === null ? 'library' : 'agent';
    if (own !== null && !this.#isCovered) {
      const recorded = prices.reduce((sum: number, price) => sum + (price ?? 0), 0);
      recordSpend(this.#task, { usd: own - recorded, tokens: 0 });
    }
    return {
      model: main?.served ?? reported.model,
      askedModel: main?.asked ?? undefined,
      tokens,
      costUsd: this.#isCovered ? null : usd,
      coveredUsd: this.#isCovered ? usd : undefined,
      price: usd === null ? undefined : { source, date: source === 'library' ? this.#list?.date : undefined },
      exchange: exchangeFor(this.#config.currency),
      tools: Object.fromEntries(this.#tools),
      skills: [...this.#skills],
    };
  }

  /** What a person should know of the run that `close` gave. */
  noticesOn({ agent, model, askedModel, tokens }: AgentRun, budgets: Budget[]): Remark[] {
    const isUncounted = tokenCount(tokens) === 0 && budgets.some((budget) => budget.usd ?? budget.tokens);
    // An agent's own figure comes only at the end, too late to stop it.
    const unpriced = this.#calls.find((call) => call.tokens && this.#price(call) === null);
    const notices = {
      'model.other':
        model &&
        askedModel &&
        bare(model) !== bare(askedModel) &&
        `${agent} asked for ${askedModel}, and ${model} answered.`,
      'budget.unmetered': isUncounted
        ? `What ${agent} uses cannot be metered, so no budget holds it.`
        : unpriced &&
          !this.#isCovered &&
          budgets.some((budget) => budget.usd) &&
          `No rate is known for ${unpriced.served ?? unpriced.asked ?? agent}, so no budget in money can stop it. Run \`sluice prices\`, or add one to runner.yaml.`,
    };
    return Object.entries(notices).flatMap(([code, message]) => (message ? [{ code, message }] : []));
  }

  #manualRate({ served, asked }: Call) {
    return new Map(Object.entries(this.#config.prices)).get(served ?? asked ?? '');
  }

  #price(call: Call): number | null {
    const { tokens, served, asked } = call;
    const rate = this.#manualRate(call);
    return (
      tokens && (rate ? priceAt(rate, tokens) : (this.#list?.price(served ?? asked ?? '', tokens) ?? null))
    );
  }
}
