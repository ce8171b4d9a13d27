import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type Docker from 'dockerode';
import { create, WriteEntry } from 'tar';
import type { Mount } from '../sandbox.ts';

/** An image holds no program, only the few links and files that a mount cannot give. */
export interface Image {
  links: Mount[];
  files: Record<string, string>;
}

export function imageName(image: Image): string {
  return `sluice-sandbox:${createHash('sha256').update(JSON.stringify(image)).digest('hex').slice(0, 12)}`;
}

export async function importImage(client: Docker, image: Image): Promise<void> {
  const archive = create({ strict: true }, [
    // A rootless engine would make these two such that nobody can enter them.
    ...['./etc', './var'].map((path) => new WriteEntry({ path, type: 'Directory', mode: 0o755 })),
    ...image.links.map(
      ({ source, target }) => new WriteEntry({ path: `.${target}`, type: 'SymbolicLink', linkpath: source }),
    ),
    ...Object.entries(image.files).map(
      ([path, text]) => new WriteEntry({ path: `.${path}`, mode: 0o644 }, text),
    ),
  ]);
  const progress = await client.importImage(Readable.from(archive), { repo: imageName(image) });
  await promisify(client.modem.followProgress.bind(client.modem))(progress);
}
