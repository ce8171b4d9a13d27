import { afterEach, expect, test, vi } from 'vitest';
import { findRegistries, registryFor } from '../../../runner/network/registries.ts';
import { scratch } from '../../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

const BASIC = `Basic ${btoa('me:secret')}`;
const CENTRAL = 'https://repo.maven.apache.org/maven2/a';
const MAVEN = `<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <mirrors><mirror><id>all</id><mirrorOf>central</mirrorOf><url>https://maven.test/all</url></mirror></mirrors>
  <servers>
    <server><id>all</id><username>me</username><password>\${env.MAVEN_PASSWORD}</password></server>
    <server><id>team</id><configuration><httpHeaders>
      <property><name>Authorization</name><value>Bearer secret</value></property>
    </httpHeaders></configuration></server>
  </servers>
  <profiles>
    <profile><id>on</id><repositories><repository><id>team</id><url>https://team.test</url></repository></repositories></profile>
    <profile><id>off</id><repositories><repository><id>old</id><url>https://old.test</url></repository></repositories></profile>
  </profiles>
  <activeProfiles><activeProfile>on</activeProfile></activeProfiles>
</settings>`;

test.each([
  [
    'no settings',
    {},
    {
      [CENTRAL]: 'anonymous',
      'https://static.crates.io/a': 'anonymous',
      'https://sum.golang.org/a': 'anonymous',
    },
  ],
  [
    'pip.conf',
    {
      '.config/pip/pip.conf': `[global]\nindex-url = https://me:secret@pip.test/team/simple\nextra-index-url =
  https://one.test/simple\n  # https://old.test/simple\n  https://two.test/simple\n[list]\nindex-url = https://old.test`,
      '.netrc':
        'machine two.test\n login me\n password secret\nmachine old.test login me password secret\ndefault login a password b',
    },
    {
      'https://pip.test/team/packages/a.whl': BASIC,
      'https://pip.test/other/a': 'refused',
      'https://one.test/simple/a/': 'anonymous',
      'https://two.test/simple/a/': BASIC,
      'https://old.test/simple/a/': 'refused',
      'https://pypi.org/simple/a/': 'refused',
    },
  ],
  [
    'PyPI named as the index',
    { '.pip/pip.conf': '[install]\nindex_url: https://pypi.org/simple' },
    { 'https://files.pythonhosted.org/a': 'anonymous', 'https://pypi.org/account/': 'refused' },
  ],
  [
    'uv.toml',
    { '.config/uv/uv.toml': '[[index]]\nurl = "https://me:secret@uv.test/simple"\ndefault = true' },
    { 'https://uv.test/simple/a/': BASIC },
  ],
  [
    "Cargo's config.toml",
    {
      '.cargo/config.toml': `source.crates-io.replace-with = "near"\nsource.near.registry = "sparse+https://near.test/index/"
registries.team.index = "sparse+https://team.test/cargo/"`,
      '.cargo/credentials.toml':
        'registry.token = "secret-for-publishing"\nregistries.team.token = "Bearer secret"',
    },
    {
      'https://near.test/api/v1/crates/a': 'anonymous',
      'https://team.test/cargo/a': 'Bearer secret',
      'https://index.crates.io/a': 'refused',
    },
  ],
  [
    "Go's env file",
    { '.config/go/env': 'GOPROXY=https://me:secret@go.test/mod,direct' },
    {
      'https://go.test/mod/a': BASIC,
      'https://proxy.golang.org/a': 'refused',
      'https://sum.golang.org/a': 'anonymous',
    },
  ],
  [
    'settings.xml',
    { '.m2/settings.xml': MAVEN },
    {
      'https://maven.test/all/a': BASIC,
      'https://team.test/a': 'Bearer secret',
      'https://old.test/a': 'refused',
      [CENTRAL]: 'refused',
    },
  ],
  [
    'broken settings',
    { '.m2/settings.xml': '<settings><mirrors></settings>', '.cargo/config.toml': '[source' },
    {
      [CENTRAL]: 'refused',
      'https://index.crates.io/a': 'refused',
      'https://proxy.golang.org/a': 'anonymous',
    },
  ],
])('with %s, downloads go out as the owner set them, and no token goes in', (_, files, expected) => {
  vi.stubEnv('HOME', scratch(files));
  vi.stubEnv('MAVEN_PASSWORD', 'secret');
  const { registries, ...inside } = findRegistries();
  const access = Object.keys(expected).map((url) => {
    const registry = registryFor(registries, new URL(url));
    return [url, registry ? (registry.authorization ?? 'anonymous') : 'refused'];
  });
  expect(Object.fromEntries(access)).toEqual(expected);
  expect(JSON.stringify(inside)).not.toContain('secret');
});
