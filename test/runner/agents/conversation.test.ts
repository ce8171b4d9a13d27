import { readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  Conversation,
  forgetConversations,
  sweepConversations,
} from '../../../runner/agents/conversation.ts';
import { inHome } from '../../../runner/home.ts';
import { scratch } from '../../support/scratch.ts';

const open = (task, tree, more) => new Conversation({ task, agent: 'claude', step: 'next', tree, ...more });

/** A run that goes from one tree to another, and leaves `log` as its conversation. */
async function run(task, from, to, log, { step = log, finished = true } = {}) {
  using conversation = open(task, from, { step });
  await conversation.takeFrom(scratch({ 'chats/log': log, login: 'not kept' }), ['chats'], 'id-1');
  conversation.keep(to, { finished });
}

async function restored(conversation) {
  const folder = scratch();
  await conversation.restoreTo(folder);
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
}

test('each tree has the conversation that led to it, for that task and agent alone', async () => {
  await run('one', 'a', 'b', 'implement');
  await run('one', 'b', 'c', 'fix');
  expect(await restored(open('one', 'c'))).toEqual(['fix']);
  expect(await restored(open('one', 'b'))).toEqual(['implement']);
  expect([open('one', 'a').id, open('two', 'b').id, open('one', 'b', { agent: 'codex' }).id]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a step that changed nothing is forgotten by its own retry, unless it was interrupted', async () => {
  await run('idle', 'a', 'b', 'implement');
  await run('idle', 'b', 'b', 'fix');
  expect(await restored(open('idle', 'b'))).toEqual(['fix']);
  expect(await restored(open('idle', 'b', { step: 'fix' }))).toEqual(['implement']);
  await run('idle', 'b', 'b', 'paused', { step: 'fix', finished: false });
  expect(await restored(open('idle', 'b', { step: 'fix' }))).toEqual(['paused']);
});

test.each(['own', 'own/chats', 'own/chats/log'])('a link at %s is not followed', async (path) => {
  const outside = scratch({ 'own/chats/log': 'private' });
  const home = scratch(Object.fromEntries([[join(path, '../other'), '']]));
  symlinkSync(join(outside, path), join(home, path));
  using conversation = open('links', 'a');
  await conversation.takeFrom(join(home, 'own'), ['chats/log'], 'id-1');
  expect(await restored(conversation)).toEqual([]);
});

test('an id that could pass for a flag is not kept', async () => {
  using conversation = open('flag', 'a');
  await conversation.takeFrom(scratch(), [], '--help');
  expect(conversation.id).toBeUndefined();
});

test("a task's conversations go when it is forgotten, or after a month", async () => {
  await run('old', 'a', 'b', 'implement');
  for (const name of readdirSync(inHome('conversations'))) utimesSync(inHome('conversations', name), 0, 0);
  await run('forgotten', 'a', 'b', 'implement');
  await run('recent', 'a', 'b', 'implement');
  forgetConversations('forgotten');
  sweepConversations();
  expect(['old', 'forgotten', 'recent'].map((task) => open(task, 'b').id)).toEqual([
    undefined,
    undefined,
    'id-1',
  ]);
});
