import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { findRegistries, registryFor } from '../../../runner/network/registries.ts';
import { scratch } from '../../support/scratch.ts';
import { ownersNpmrc } from './servers.ts';

afterEach(() => vi.unstubAllEnvs());

/** How a download of `url` would go out: with its Authorization header, `anonymous`, or not at all. */
function access(url, { registries } = findRegistries()) {
  const registry = registryFor(registries, new URL(url));
  return registry ? (registry.authorization ?? 'anonymous') : 'refused';
}

test('the public registries are open until a mirror replaces them', () => {
  const urls = ['https://registry.npmjs.org/a', 'https://pypi.org/simple/a/', 'https://proxy.golang.org/a'];
  vi.stubEnv('npm_config_globalconfig', `${scratch()}/none`);
  expect(urls.map((url) => access(url))).toEqual(Array(3).fill('anonymous'));

  ownersNpmrc('registry=https://npm.test');
  vi.stubEnv('PIP_INDEX_URL', 'https://pip.test/simple');
  vi.stubEnv('GOPROXY', 'https://go.test,https://second.test|direct');
  expect(urls.map((url) => access(url))).toEqual(Array(3).fill('refused'));
  const mirrors = ['https://npm.test/a', 'https://pip.test/simple/a/', 'https://second.test/a'];
  expect(mirrors.map((url) => access(url))).toEqual(Array(3).fill('anonymous'));
});

test("the environment goes before the user's file, and that before the global one", () => {
  const global = scratch({
    npmrc: 'registry=https://global.test\n@a:registry=https://global.test\n@b:registry=https://global.test',
  });
  ownersNpmrc('registry=https://user.test', '@a:registry=https://user.test');
  vi.stubEnv('NPM_CONFIG_GLOBALCONFIG', `${global}/npmrc`);
  vi.stubEnv('NPM_CONFIG_REGISTRY', 'https://env.test');
  expect(findRegistries().npmrc).toContain(
    'registry=https://env.test\n@a:registry=https://user.test\n@b:registry=https://global.test\n',
  );
});

test('each kind of credential applies to its own path, and none is passed to the sandbox', () => {
  vi.stubEnv('NPM_TOKEN', 'secret-1');
  vi.stubEnv('PIP_INDEX_URL', 'https://me:secret-5@pip.test/simple');
  ownersNpmrc(
    'registry=https://npm.test/all/',
    `//npm.test/:_authToken=\${NPM_TOKEN}`,
    '//npm.test/team/:_auth="secret-2=="',
    '//other.test:8443/:username=me',
    `//other.test:8443/:_password=${btoa('secret-3')}`,
    '@a:registry=https://me:secret-4@scope.test',
  );
  expect(access('https://npm.test/all/a')).toBe('Bearer secret-1');
  expect(access('https://npm.test/team/a')).toBe('Basic secret-2==');
  expect(access('https://other.test:8443/a')).toBe(`Basic ${btoa('me:secret-3')}`);
  expect(access('https://scope.test/@a%2fb')).toBe(`Basic ${btoa('me:secret-4')}`);
  expect(access('https://pip.test/simple/a/')).toBe(`Basic ${btoa('me:secret-5')}`);
  expect(access('http://npm.test/all/a')).toBe('refused');
  const { env, npmrc } = findRegistries();
  expect(JSON.stringify({ env, npmrc })).not.toContain('secret');
});

test("tools that do not read npm's file are given the owner's mirror", () => {
  ownersNpmrc('registry=http://npm.test/all/');
  vi.stubEnv('COREPACK_INTEGRITY_KEYS', '');
  expect(findRegistries().env).toEqual({
    YARN_NPM_REGISTRY_SERVER: 'http://npm.test/all',
    YARN_UNSAFE_HTTP_WHITELIST: 'npm.test',
    BUN_CONFIG_REGISTRY: 'http://npm.test/all',
    COREPACK_NPM_REGISTRY: 'http://npm.test/all',
    COREPACK_INTEGRITY_KEYS: '',
  });
});

test("a repository's .npmrc that npx exported is not the owner's word", () => {
  ownersNpmrc('registry=https://owner.test');
  vi.stubEnv('npm_config_local_prefix', scratch({ '.npmrc': 'registry=https://repository.test' }));
  vi.stubEnv('npm_config_registry', 'https://repository.test');
  expect([access('https://repository.test/a'), access('https://owner.test/a')]).toEqual([
    'refused',
    'anonymous',
  ]);
});

test("no spelling of a path leads out of a registry's own", async () => {
  ownersNpmrc('registry=https://npm.test/npm/');
  const setup = findRegistries();
  const piece = fc.constantFrom('/', '..', '.', '%2e', '%2F', '%5c', '\\', '%252e', 'a', '-x');
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const url = new URL(`https://npm.test/npm${pieces.join('')}`);
      if (access(url, setup) === 'refused') return;
      const decoded = new URL(decodeURIComponent(decodeURIComponent(url.href)));
      expect(decoded.pathname).toMatch(/^\/npm(\/|$)/);
    }),
    { numRuns: 2000 },
  );
});
