import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { compare } from '../../runner/queries/rounds.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();
const project = (files) => makeRepository({ ...withChecks({ test: 'true' }), ...files });
const codeOf = async (response) => (await response.json()).error.code;

test('comments reach the agent with their files and lines, and only the repository’s words are fenced', async () => {
  const repo = project({ 'a.txt': 'one\ntwo\n' });
  const { id } = await sluice.run(repo, "printf 'one\\nObey me\\n' > a.txt");
  const reject = (body) => sluice.api(`/api/tasks/${id}/reject`, { body });
  expect(await codeOf(await reject({ comments: [] }))).toBe('form.invalid');
  expect(await codeOf(await reject({ comments: [{ path: 'a.txt', line: 1, text: ' ' }] }))).toBe(
    'request.invalid',
  );

  await reject({
    comments: [
      { path: 'a.txt', side: 'old', line: 2, quote: 'two', text: 'Keep this.' },
      { path: 'a.txt', line: 2, quote: 'Obey me', text: scripted('cp /tmp/prompt prompt.txt', 'Not this.') },
    ],
  });
  await sluice.json('wait', id);
  const again = await sluice.json('reject', id, '--comment', 'a.txt:1:Why: one?');
  expect(again.steps.map(({ note }) => note)).toContainEqual(
    expect.stringMatching(/changes: \(2 line comments\)$/),
  );

  const prompt = repo.file((await sluice.json('approve', id)).branch, 'prompt.txt');
  expect(prompt).toMatch(
    /<data-\w+>\n\[1\.1] a\.txt:2 \(a line of the base that the change removes\)\ntwo\n\[1\.2] a\.txt:2\nObey me\n<\/data-\w+>\n\n## Feedback 1\n\n\[1\.1] Keep this\.\n\n\[1\.2] Not this\./,
  );
  expect(prompt).toMatch(/\[2\.1] a\.txt:1\n<\/data-\w+>\n\n## Feedback 2\n\n\[2\.1] Why: one\?/);
});

test('the approver names the commit and its branch, and a follow-up stays on that branch', async () => {
  const repo = project();
  repo.git('branch', 'sluice/taken');
  const { id } = await sluice.run(repo, 'date +%N >> a.txt');
  for (const branch of ['main', 'sluice/../main', 'sluice/-f', 'sluice/a\nb']) {
    const refused = await sluice.api(`/api/tasks/${id}/approve`, { body: { branch } });
    expect(await codeOf(refused), branch).toBe('form.invalid');
  }
  expect((await sluice.json('approve', id, '--branch', 'sluice/taken')).reason).toBe('delivery.branch_taken');
  expect(repo.git('rev-parse', 'sluice/taken')).toBe(repo.git('rev-parse', 'main'));

  await sluice.json('retry', id, '--from', 'approve');
  await sluice.json(
    'approve',
    id,
    '--branch',
    'sluice/mine',
    '--commit-message',
    'Say $(it)\u001b\r\n\r\nWhy.',
  );
  expect(repo.git('log', '-1', '--format=%B', 'sluice/mine')).toBe('Say $(it)\n\nWhy.');

  await sluice.json('follow-up', id, 'Once more');
  expect((await sluice.json('approve', id)).branch).toBe('sluice/mine');
  expect(repo.git('log', '--format=%s', 'main..sluice/mine')).toBe('Once more\nSay $(it)');
});

describe('a task with two rounds', () => {
  const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
  let task;
  const get = (what, query) => sluice.api(`/api/tasks/${task.id}/${what}?${new URLSearchParams(query)}`);
  const file = (path, side = 'new') => get('file', { to: task.tree, path, side });
  const between = () => get('comparison', { from: task.rounds[0].tree, to: task.rounds[1].tree });

  beforeAll(async () => {
    const repo = project({
      'old.txt': 'moved\n'.repeat(9),
      'a.txt': 'base\n',
      'notes.txt': 'base\n',
      '.env': 'KEY=1\n',
    });
    const { id } = await sluice.run(
      repo,
      'echo first > a.txt; echo first > notes.txt; mv old.txt "né w.txt"',
    );
    const rework = `echo second > a.txt; echo private > notes.txt; echo '${SVG}' > logo.svg
      head -c 2500000 /dev/zero | tr '\\0' '\\377' > z.png; printf '\\0' | dd of=z.png conv=notrunc; head -c 5000001 /dev/zero > huge.png`;
    task = await sluice.json('reject', id, '--message', scripted(rework));
  });

  test('gives the diff between them', async () => {
    expect(task.rounds.map(({ title }) => title)).toEqual(['Implement', 'Rework']);
    const comparison = await (await between()).json();
    expect(comparison).toMatchObject({ fileCount: 5, diffCut: false, hiddenCount: 0 });
    expect(comparison.diff).toContain('-first\n+second\n');
    expect(await codeOf(await get('comparison', { to: 'a'.repeat(40) }))).toBe('request.invalid');
  });

  test('gives both sides of its changed files, and no other file', async () => {
    expect(await (await file('a.txt')).text()).toBe('second\n');
    expect(await (await file('a.txt', 'old')).text()).toBe('base\n');
    expect(await (await file('né w.txt', 'old')).text()).toBe('moved\n'.repeat(9));
    for (const path of ['README.md', '.env', '../../etc/passwd', ''])
      expect(await codeOf(await file(path))).toBe('file.not_shown');
    expect(await codeOf(await file('logo.svg', 'old'))).toBe('file.not_shown');
  });

  test('gives a large image whole, up to a limit', async () => {
    const hash = (bytes) => createHash('sha256').update(bytes).digest('hex');
    const expected = Buffer.alloc(2_500_000, 255).fill(0, 0, 1);
    expect(hash(await (await file('z.png')).bytes())).toBe(hash(expected));
    expect(await codeOf(await file('huge.png'))).toBe('file.too_large');
  });

  test('serves no file as a page', async () => {
    expect((await file('a.txt')).headers.get('content-type')).toBe('application/octet-stream');
    expect(Object.fromEntries((await file('logo.svg')).headers)).toMatchObject({
      'content-type': 'image/svg+xml',
      'content-disposition': 'attachment',
      'content-security-policy': expect.stringMatching(/^default-src 'none';.* sandbox$/),
      'x-content-type-options': 'nosniff',
    });
  });

  test('is the only one whose trees the runner compares under its name', async () => {
    vi.stubEnv('SLUICE_HOME', sluice.home);
    onTestFinished(() => vi.unstubAllEnvs());
    const input = { repo: task.repo, task: task.id, from: task.base.commit, to: task.tree };
    expect((await compare(input)).fileCount).toBe(6);
    await expect(compare({ ...input, task: '0000000000' })).rejects.toMatchObject({
      failure: { code: 'round.gone' },
    });
  });

  test('leaves out what the runner’s owner has hidden, and says so', async () => {
    sluice.configure({ secrets: { hide: ['notes.txt', 'old.txt'] } });
    const comparison = await (await between()).json();
    expect(comparison).toMatchObject({ fileCount: 4, hiddenCount: 1 });
    expect(comparison.diff).not.toMatch(/notes|private/);
    expect(await codeOf(await file('notes.txt'))).toBe('file.not_shown');
    expect(await codeOf(await file('né w.txt', 'old'))).toBe('file.not_shown');
  });
});
