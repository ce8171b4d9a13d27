import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create, WriteEntry } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { docx, PNG, pdf, xlsx, zip } from '../support/documents.ts';
import { pairMachine } from '../support/paired-runner.ts';
import { invite, logIn, outcome } from '../support/people.ts';
import { planningAgent, reply } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice, SHELL_AGENT, scripted } from '../support/sluice.ts';

const questions = [{ id: 'log', label: 'Which log?', type: 'file', default: 'a.log', blocking: true }];
const curious = planningAgent({
  brainstorm: `if grep -q 'It fell over' /sluice/attachments/*/files/*; then ${reply({ approach: 'Mend it.' })} else ${reply({ approach: '', questions })} fi`,
});
const agents = { shell: SHELL_AGENT, sighted: { ...SHELL_AGENT, vision: true }, curious };
const sluice = await sharedSluice({ config: { agents } });
const repo = makeRepository(withChecks({ test: 'test ! -e /sluice/attachments' }));

const file = (name, content) => join(scratch({ [name]: content }), name);
const attaching = (...paths) => paths.flatMap((path) => ['--attach', path]);
const storedIn = (home, ...parts) => {
  const folder = join(home, 'attachments', ...parts);
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .sort();
};
const stored = (...parts) => storedIn(sluice.home, ...parts);
const tar = (...entries) =>
  buffer(
    create(
      { gzip: true },
      entries.map(([header, body = '']) => new WriteEntry(header, body)),
    ),
  );
const LOOK =
  'cp /tmp/prompt prompt; (cd /sluice/attachments && find . -type f | cut -d/ -f3- | sort) > seen || true';

test('an agent reads files, folders, archives and the text of documents, and cannot change them; checks see none', async () => {
  const big = randomBytes(1_500_000);
  const folder = scratch({
    'a.txt': 'one',
    empty: '',
    'deep/yarn.lock': 'two',
    '.env': 'KEY=1',
    '.git/config': '',
  });
  symlinkSync('a.txt', join(folder, 'link'));
  const paths = [
    file('big.bin', big),
    file('nothing', ''),
    folder,
    file('brief 計画.pdf', pdf('Refunds take 14 days', '')),
    file('pack.zip', zip({ 'in/spec.pdf': pdf('Packed words'), 'in/link': { linkTo: 'spec.pdf' } })),
    file('broken.docx', 'not a document'),
  ];
  const script = `${LOOK}
    for place in /sluice/attachments/*/files; do if touch $place/x 2>/dev/null; then exit 1; fi; done
    cat /sluice/attachments/*/files/big.bin > big; cat /sluice/attachments/*/files/deep/yarn.lock /sluice/attachments/*/text/*.txt > words`;
  const { stdout, stderr } = await sluice.cli([
    'run',
    scripted(script),
    '--repo',
    repo.path,
    '--json',
    ...attaching(...paths),
  ]);
  const task = JSON.parse(stdout);

  expect(stderr).toContain('Links and special files were dropped: link.');
  expect(task.checks).toMatchObject([{ verdict: 'passed' }]);
  expect(task.attachments).toMatchObject([
    { kind: 'file', bytes: big.length },
    { kind: 'file', bytes: 0 },
    { kind: 'folder', files: 3, notes: ['Files that may hold secrets were dropped: .env.'] },
    { kind: 'document', texts: 1, needsVision: false },
    { kind: 'archive', files: 1, texts: 1, notes: ['Links were dropped: in/link.'] },
    { kind: 'document', texts: 0, needsVision: false, notes: [expect.stringContaining('could not be read')] },
  ]);
  const { branch } = await sluice.json('approve', task.id);
  expect(repo.git('rev-parse', `${branch}:big`)).toBe(repo.git('hash-object', paths[0]));
  expect(repo.file(branch, 'words')).toBe('two[Page 1]\nRefunds take 14 days\n\n[Page 2]\n(no text)');
  expect(repo.file(branch, 'seen')).toContain('text/in/spec.pdf.txt');
  const [, outside, fenced] = /^(.*)<(?:data-\w+)>\n(- big\.bin.*?)<\/data-/s.exec(
    repo.file(branch, 'prompt'),
  );
  expect(fenced).toContain(`Its text: /sluice/attachments/${task.attachments[3].id}/text/brief 計画.pdf.txt`);
  expect(fenced).toContain('in/link');
  expect(outside).not.toContain('brief 計画');

  const download = await sluice.api(`/api/tasks/${task.id}/attachments/${task.attachments[0].id}`);
  expect(download.headers.get('content-disposition')).toBe('attachment');
  expect(Buffer.from(await download.arrayBuffer()).equals(big)).toBe(true);
});

test('Word and Excel files keep their paragraphs, rows and dates', async () => {
  const cell = (text) => `<w:tc><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
  const word =
    docx(`<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t xml:space="preserve">Tom &amp; </w:t></w:r>
    <w:del><w:r><w:delText>Spike</w:delText></w:r></w:del><w:ins><w:r><w:t>Jerry&#8217;s 007</w:t></w:r></w:ins></w:p>
    <w:tbl><w:tr>${cell('a')}${cell('')}${cell('1.50')}</w:tr></w:tbl>`);
  const sheet = xlsx(`<row r="1"><c r="A1" t="s"><v>0</v></c></row>
    <row r="2"><c r="A2" t="s"><v>1</v></c><c r="C2"><v>2.5</v></c><c r="D2" s="1"><v>45292</v></c></row>`);
  const task = await sluice.run(
    repo,
    'touch a',
    '--detach',
    ...attaching(file('a.docx', word), file('b.XLSX', sheet)),
  );
  const texts = task.attachments.map(({ id, name }) =>
    readFileSync(join(sluice.home, 'attachments', task.id, id, 'text', `${name}.txt`), 'utf8'),
  );
  expect(texts).toEqual([
    'Tom & Jerry’s 007\na\t\t1.50\n',
    '[Sheet Prices]\nItem\t\t\t\nTea\t\t2.5\t2024-01-01\n',
  ]);
});

const many = Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`${index}.txt`, 'x']));
function oversized() {
  const path = file('huge.bin', '');
  truncateSync(path, 256 * 2 ** 20 + 1);
  return path;
}

test.each([
  ['over 500 files', () => file('a.zip', zip(many))],
  ['over 500 files', () => scratch(many)],
  ['over 512 MiB', () => file('a.zip', zip({ a: 'x', b: { content: 'x', claims: 2 ** 29 } }))],
  ['damaged', () => file('a.zip', zip({ a: { content: 'more than it says', claims: 2 } }))],
  ['../out lies outside it', () => file('a.zip', zip({ a: 'x', '../out': 'x' }))],
  [
    'a/../../out lies outside it',
    async () => file('a.tgz', await tar([{ path: 'a' }, 'x'], [{ path: 'a/../../out' }, 'x'])),
  ],
  ['damaged', () => file('a.tar.gz', 'not an archive')],
  ['holds no files', () => scratch()],
  ['is over 256 MiB', oversized],
  ['does not exist', () => join(scratch(), 'missing')],
])('what is refused leaves nothing and starts no task: %s', async (words, make) => {
  const before = [stored(), (await sluice.json('list')).length];
  const refusal = await sluice.run(repo, 'touch a', ...attaching(await make()));
  expect([refusal.code, refusal.error.message]).toEqual([2, expect.stringContaining(words)]);
  expect([stored(), (await sluice.json('list')).length]).toEqual(before);
});

test('a task does not start on an upload that is not whole', async () => {
  const post = async (path, body) => (await sluice.api(path, { body: { runner: 'local', ...body } })).json();
  const id = 'halfanupload';
  await post('/api/uploads', { id, offset: 0, base64: btoa('half') });
  const start = () => post('/api/tasks', { request: 'Go', repo: repo.path, attachments: [id] });
  expect((await start()).error.code).toBe('attachment.not_uploaded');
  expect((await post('/api/attachments', { id, name: 'a.txt', bytes: 8 })).error.code).toBe('upload.broken');
  expect((await start()).error.code).toBe('attachment.not_uploaded');
});

test('a picture or a scan needs an agent that can see, which also stands in for one that cannot', async () => {
  const picture = file('shot.png', PNG);
  for (const path of [picture, file('scan.pdf', pdf(''))])
    expect((await sluice.run(repo, 'touch a', ...attaching(path))).error.code).toBe('attachment.unseen');
  const task = await sluice.run(
    repo,
    'touch a',
    '--agent',
    'sighted',
    '--for',
    'write=shell',
    ...attaching(picture),
  );
  expect(task).toMatchObject({ waitingFor: 'approval', agentRuns: [{ agent: 'sighted' }] });
});

test('they are added and removed later, with their text, and go with the task', async () => {
  const { id } = await sluice.run(repo, 'touch a', ...attaching(file('old.pdf', pdf('Old'))));
  await sluice.json('attachment', 'add', id, file('new.txt', 'New'));
  expect((await sluice.json('attachment', 'remove', id, 'other')).error.code).toBe('attachment.unknown');
  expect(await sluice.json('attachment', 'remove', id, 'old.pdf')).toMatchObject([{ name: 'new.txt' }]);
  expect((await sluice.cli(['attachment', 'list', id])).stdout).toMatch(/^\w{12} {2}new\.txt \(3 bytes\)\n$/);
  await expect.poll(() => stored(id)).toEqual(['attachment.json', 'new.txt']);

  await sluice.json('reject', id, '--message', scripted(LOOK));
  const { branch } = await sluice.json('approve', id);
  expect(repo.file(branch, 'seen')).toBe('attachment.json\nfiles/new.txt');
  await sluice.api(`/api/tasks/${id}`, { method: 'DELETE' });
  await expect.poll(() => existsSync(join(sluice.home, 'attachments', id))).toBe(false);
});

test('one that is lost fails the step by name, and the task goes on once it is removed', async () => {
  const { id } = await sluice.run(repo, 'touch a', ...attaching(file('gone.txt', 'x')));
  rmSync(join(sluice.home, 'attachments', id), { recursive: true });
  const failed = await sluice.json('reject', id, '--message', scripted('touch b'));
  expect(failed.failure).toMatchObject({
    code: 'attachment.lost',
    message: expect.stringContaining('gone.txt'),
  });
  await sluice.json('attachment', 'remove', id, 'gone.txt');
  expect(await sluice.json('retry', id)).toMatchObject({ waitingFor: 'approval' });
});

test('a share link shows nothing of them, not even what the agent quoted', async () => {
  const script = 'touch a; cat /sluice/*/*/files/*; ls /sluice/*/*/files';
  const { id, reply } = await sluice.run(repo, script, ...attaching(file('salaries.csv', 'confidential')));
  expect(reply).toContain('confidential');
  await sluice.json('attachment', 'remove', id, 'salaries.csv');
  const { stdout, stderr } = await sluice.cli(['share', id, '--diff', '--transcript']);
  expect(stderr).toContain('The transcript is left out');
  const url = stdout.trim();
  for (const part of ['', '/diff', '/transcript', '/transcript/search?q=confid']) {
    const response = await fetch(url.replace('/shared/', '/api/shared/') + part);
    expect([response.status, await response.text()]).toEqual([
      200,
      expect.not.stringMatching(/confidential|salaries/),
    ]);
  }
});

test('an approver answers a question for a file with a path, and can upload nothing else', async () => {
  const asking = makeRepository({
    ...withChecks({ test: 'true' }),
    '.sluice/workflows/own.yaml': JSON.stringify({
      steps: [
        { id: 'ask', ask: { log: { label: 'Which log?', type: 'file' } } },
        { agent: scripted('cat /sluice/attachments/{{ask.log}}/files/* > copy') },
        { use: 'checks' },
        { use: 'approve' },
      ],
    }),
  });
  const { id, form } = await sluice.json('run', 'Look', '--repo', asking.path, '--workflow', 'own');
  await sluice.api('/api/runners/local/sharing', { body: { users: [], others: 'review' } });
  const browser = await invite(sluice, 'Ada', 'approver');
  const answer = (log) =>
    browser.send('POST', `/api/tasks/${id}/answer`, { form: form.id, answers: { log } });
  expect([await outcome(answer('a.log')), await outcome(answer('neverarrived'))]).toEqual([
    'form.invalid',
    'attachment.not_uploaded',
  ]);

  const ada = await logIn(sluice, browser);
  const task = await ada.json('answer', id, `log=${file('crash.log', 'It fell over')}`);
  expect(task).toMatchObject({ waitingFor: 'approval', attachments: [{ name: 'crash.log' }] });
  expect((await sluice.cli(['diff', id])).stdout).toContain('+It fell over');
  const part = { id: 'oncetoooften', offset: 0, base64: '' };
  expect(await outcome(browser.send('POST', `/api/tasks/${id}/answer/uploads`, part))).toBe('form.invalid');
});

test('an agent asks for a file, and reads it when it runs again', async () => {
  const { id, form } = await sluice.json(
    'run',
    'Look',
    '--repo',
    repo.path,
    '--workflow',
    'full',
    '--agent',
    'curious',
  );
  expect(form.fields).toEqual([{ id: 'log', label: 'Which log?', type: 'file', required: true }]);
  expect((await sluice.json('answer', id, 'log=nowhere')).error.message).toBe('nowhere does not exist.');
  const answers = file('answers.yaml', `log: ${file('crash.log', 'It fell over')}`);
  expect((await sluice.json('answer', id, '--answers', answers)).form.about).toContain('Files are added.');
});

test('they reach another runner by its label, and a task does not move without them', async () => {
  const machine = await pairMachine(sluice, 'far', { labels: ['big'] });
  onTestFinished(() => Promise.all([machine.stop(), sluice.json('runner', 'revoke', 'far')]));
  await Promise.all([machine.cli(['allow', repo.path]), sluice.cli(['allow', repo.path]), machine.start()]);
  const { id } = await sluice.run(repo, 'touch a', '--runner', 'big', ...attaching(file('far.txt', 'x')));
  expect([storedIn(machine.home, id), stored(id)]).toEqual([['attachment.json', 'far.txt'], []]);

  expect((await sluice.json('move', id)).error.code).toBe('move.attachments');
  await sluice.json('attachment', 'remove', id, 'far.txt');
  expect(await sluice.json('move', id)).toMatchObject({ runner: 'local' });
  await expect.poll(() => storedIn(machine.home, id)).toEqual([]);
});

test('a backup holds them, whatever they are called', async () => {
  const names = ['a.partial', `${'long '.repeat(30)}.txt`, 'yarn.lock'];
  const folder = scratch(Object.fromEntries(names.map((name) => [name, 'x'])));
  const { id } = await sluice.run(repo, 'touch a', '--detach', ...attaching(folder));
  const [backup, copy] = [join(scratch(), 'backup'), makeSluice()];
  await sluice.json('backup', backup);
  rmSync(join(copy.home, 'runner.yaml'));
  await copy.json('restore', backup);
  expect(storedIn(copy.home, id)).toEqual([...names, 'attachment.json'].sort());
});
