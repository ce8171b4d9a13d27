import { execFile, execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:https';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { createAuthority } from '../../runner/network/authority.ts';
import { outerEnvironment } from '../support/environment.ts';
import { scratch } from '../support/scratch.ts';
import { startSluice } from '../support/sluice.ts';

export const PASSWORD = 'the-mirrors-password';
export const BASIC = `Basic ${btoa(`me:${PASSWORD}`)}`;

/** The folder that holds a program, on the machine's own PATH or among the suite's toolchains. */
export function folderOf(program) {
  const folders = [join(import.meta.dirname, '.toolchains/bin'), ...outerEnvironment.PATH.split(delimiter)];
  return folders.find((folder) => existsSync(join(folder, program)));
}

/**
 * A company's mirror on loopback: files from `folders`, over TLS, for those who send `authorization`.
 * Tools reach 127.0.0.2 through their proxy, as they would any other host.
 */
export async function startMirror({ authorization = BASIC, host = '127.0.0.2', folders = [] } = {}) {
  const [authority, root, served] = [await createAuthority(), scratch(), []];
  const server = createServer(await authority.issue(host), ({ url, headers }, response) => {
    if (headers.authorization !== authorization)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="mirror"' }).end();
    const name = url.endsWith('/') ? `${url}index.html` : url.replace(/\.sha1$/, '');
    const file = [root, ...folders]
      .map((folder) => join(folder, name))
      .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    if (!file) return response.writeHead(404).end();
    if (url.endsWith('.sha1')) return response.end(hash('sha1', readFileSync(file)));
    served.push(url);
    response.setHeader('content-type', name.endsWith('.html') ? 'text/html' : 'application/octet-stream');
    if (name.endsWith('.whl')) response.setHeader('cache-control', 'max-age=365000000, immutable');
    response.end(readFileSync(file));
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    root,
    host,
    url: `https://${host}:${server.address().port}`,
    certificate: join(scratch({ 'ca.pem': authority.certificate }), 'ca.pem'),
    /** From now on. */
    countDownloads(pattern) {
      const from = served.length;
      return () => served.slice(from).filter((url) => pattern.test(url)).length;
    },
  };
}

export function zip(files) {
  const [folder, archive] = [scratch(files), join(scratch(), 'archive.zip')];
  const write =
    'import sys, zipfile\nwith zipfile.ZipFile(sys.argv[1], "w") as z:\n  for n in sys.argv[2:]: z.write(n)';
  execFileSync(join(folderOf('python3'), 'python3'), ['-c', write, archive, ...Object.keys(files)], {
    cwd: folder,
  });
  return readFileSync(archive);
}

/** A runner's owner who has `programs`, and `files` in their home. `shell` runs a command as they would. */
export async function ownerWith(mirror, programs, files, more = {}) {
  const env = {
    HOME: scratch({ ...files, '.gitconfig': readFileSync(join(process.env.HOME, '.gitconfig')) }),
    PATH: [process.env.PATH, ...programs.map(folderOf)].join(delimiter),
    NODE_EXTRA_CA_CERTS: mirror.certificate,
    ...more,
  };
  const sluice = await startSluice({ env });
  onTestFinished(() => sluice.stop());
  const trust = {
    SSL_CERT_FILE: mirror.certificate,
    CARGO_HTTP_CAINFO: mirror.certificate,
    REQUESTS_CA_BUNDLE: mirror.certificate,
  };
  return {
    shell: (cwd, script) =>
      promisify(execFile)('sh', ['-ec', script], { cwd, env: { ...process.env, ...env, ...trust } }),
    /** Runs a task that must be delivered with each of `checks` passed, and gives it with its log. */
    async deliver(repo, script, checks) {
      const task = await sluice.run(repo, script, '--yes');
      const log = (await sluice.cli(['logs', task.id])).stdout;
      const verdicts = task.checks.map(({ name, verdict }) => `${name} ${verdict}`);
      expect([task.status, verdicts], log).toEqual(['done', checks.map((name) => `${name} passed`)]);
      expect(log).not.toContain(PASSWORD);
      return { ...task, log, changed: repo.git('diff', '--name-only', 'main', task.branch).split('\n') };
    },
  };
}
