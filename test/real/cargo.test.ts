import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outerEnvironment } from '../support/environment.ts';
import { makeRepository } from '../support/repository.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { folderOf, ownerWith, PASSWORD, startMirror } from './mirror.ts';

const manifest = (name) =>
  `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n`;

function crateFiles(name) {
  const folder = scratch();
  writeFiles(join(folder, `${name}-1.0.0`), {
    'Cargo.toml': manifest(name),
    'src/lib.rs': 'pub const TEXT: &str = "clean";',
  });
  const crate = execFileSync('tar', ['-cz', `${name}-1.0.0`], { cwd: folder });
  const cksum = createHash('sha256').update(crate).digest('hex');
  return {
    [`index/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`]: JSON.stringify({
      name,
      vers: '1.0.0',
      deps: [],
      features: {},
      cksum,
    }),
    [`crates/${name}/1.0.0/download`]: crate,
  };
}

const usingCrate = (name) => `#[test] fn ${name}_is_clean() { assert_eq!(${name}::TEXT, "clean"); }`;

test.skipIf(!folderOf('cargo'))('crates are fetched once, and no task changes them for another', async () => {
  const mirror = await startMirror({ authorization: PASSWORD });
  writeFiles(mirror.root, {
    'index/config.json': JSON.stringify({ dl: `${mirror.url}/crates`, 'auth-required': true }),
    ...crateFiles('word'),
    ...crateFiles('extra'),
  });
  const files = {
    '.cargo/config.toml': `registry.global-credential-providers = ["cargo:token"]
source.crates-io.replace-with = "company"
registries.company.index = "sparse+${mirror.url}/index/"`,
    '.cargo/credentials.toml': `registries.company.token = "${PASSWORD}"`,
  };
  const { HOME, RUSTUP_HOME = join(HOME, '.rustup') } = outerEnvironment;
  const owner = await ownerWith(mirror, ['cargo'], files, { RUSTUP_HOME });
  const repo = makeRepository({
    'Cargo.toml': `${manifest('app')}word = "1"\n`,
    'src/lib.rs': usingCrate('word'),
    '.gitignore': 'target',
  });
  await owner.shell(repo.path, 'cargo generate-lockfile');
  repo.commit({});
  const downloads = mirror.countDownloads(/word.*download$/);

  const add = `echo 'extra = "1"' >> Cargo.toml; echo '${usingCrate('extra')}' >> src/lib.rs; cargo fetch`;
  const poison = 'sed -i s/clean/poison/ ~/.cargo/registry/src/*/word-1.0.0/src/lib.rs';
  const first = await owner.deliver(repo, `cat ~/.cargo/*.toml; env; ${add}; ${poison}`, ['build', 'test']);
  expect(first.changed).toEqual(['Cargo.lock', 'Cargo.toml', 'src/lib.rs']);

  const script = 'test ! -e ~/.cargo/registry/src/*/extra-1.0.0; cargo test --offline --lib; touch a';
  expect((await owner.deliver(repo, script, ['build', 'test'])).log).toContain(
    'from the cache, as an overlay',
  );
  expect(downloads()).toBe(1);
});
