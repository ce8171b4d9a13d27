import { expect, test } from 'vitest';
import { parseRunnerConfig } from '../../../runner/config/runner-config.ts';
import { Bill } from '../../../runner/metering/bill.ts';
import { spentSoFar } from '../../../runner/metering/ledger.ts';

const tokens = { input: 1_000_000, output: 0, cacheRead: 0, cacheWrite: 0 };

/** The agent says that it used `tokens` for $7. */
async function billed(task, model, { subscription = false, calls = 1 } = {}) {
  const bill = new Bill(parseRunnerConfig(Buffer.from('{}')), task);
  await bill.open({ subscription });
  for (let call = 0; call < calls; call++) bill.addCall({ asked: model, served: model, tokens });
  const run = bill.close({ model, tokens, costUsd: 7 });
  const notices = bill.noticesOn(run, [{ usd: 1 }]).map(({ code }) => code);
  return { ...run, notices, spent: spentSoFar(task).task.usd };
}

test.each([
  ['claude-haiku-4-5', []],
  ['too-new-for-the-list', ['budget.unmetered']],
])("budgets count the agent's own figure for %s, once", async (model, notices) => {
  expect(await billed(model, model)).toMatchObject({ costUsd: 7, spent: 7, notices });
});

test("on a subscription the agent's figure shows apart, and is no money spent", async () => {
  expect(await billed('covered', 'too-new-for-the-list', { subscription: true })).toMatchObject({
    costUsd: null,
    coveredUsd: 7,
    spent: 0,
    notices: [],
  });
});

test("an agent's figure that leaves out some calls gives way to the list", async () => {
  expect(await billed('partial', 'claude-haiku-4-5', { calls: 2 })).toMatchObject({ costUsd: 2, spent: 2 });
});
