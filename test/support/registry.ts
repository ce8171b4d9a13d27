import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { scratch, writeFiles } from './scratch.ts';

/**
 * An npm registry on loopback. `packages` maps a name to `{ version, files }`, and `url` ends in a slash.
 * With a `token` it answers 401 to any request that lacks it. With a `path` it lives below that path.
 */
export async function startRegistry(packages, { token = '', path = '/' } = {}) {
  const requests = [];
  const documents = new Map();
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, authorization: headers.authorization });
    const document = documents.get(decodeURIComponent(url));
    if (token && headers.authorization !== `Bearer ${token}`) response.writeHead(401).end('{}');
    else response.writeHead(document ? 200 : 404).end(document ?? '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}${path}`;

  for (const [name, { version, files }] of Object.entries(packages)) {
    const tarball = pack({ 'package.json': JSON.stringify({ name, version }), ...files });
    const file = `${name}/-/${name.split('/').at(-1)}-${version}.tgz`;
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    const versions = { [version]: { name, version, dist: { tarball: url + file, integrity } } };
    documents.set(path + name, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
    documents.set(path + file, tarball);
  }

  async function close() {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
  return { url, requests, close };
}

function pack(files) {
  const folder = scratch();
  writeFiles(join(folder, 'package'), files);
  return execFileSync('tar', ['-cz', 'package'], { cwd: folder });
}
