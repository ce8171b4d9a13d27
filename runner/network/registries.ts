import { log } from '../support/log.ts';
import { cargoRegistries } from './mirrors/cargo.ts';
import { goRegistries } from './mirrors/go.ts';
import { mavenRegistries } from './mirrors/maven.ts';
import { type Registry, registriesAt, type ToolRegistries } from './mirrors/mirror.ts';
import { npmRegistries } from './mirrors/npm.ts';
import { pythonRegistries } from './mirrors/python.ts';
import { isPlainPath } from './urls.ts';

export type { Registry };

/** The owner's registries, and the settings that lead a sandbox's tools to them. The settings hold no secret. */
export interface RegistrySetup extends Required<ToolRegistries> {
  npmrc: string;
}

const READERS = {
  'pip and uv': pythonRegistries,
  Cargo: cargoRegistries,
  Go: goRegistries,
  Maven: mavenRegistries,
};

/** Gradle's, RubyGems' and Composer's. */
const WITHOUT_MIRRORS = [
  'https://plugins.gradle.org/m2/',
  'https://services.gradle.org/distributions/',
  'https://rubygems.org/',
  'https://index.rubygems.org/',
  'https://repo.packagist.org/',
];

/** Reads only the owner's files and environment, never a repository's. */
export function findRegistries(): RegistrySetup {
  const npm = npmRegistries();
  const tools = [npm, ...Object.entries(READERS).map(([tool, read]) => unlessBroken(tool, read))];
  return {
    registries: [...tools.flatMap(({ registries }) => registries), ...registriesAt(WITHOUT_MIRRORS)],
    env: Object.assign({}, ...tools.map(({ env }) => env)),
    homeFiles: Object.assign({}, ...tools.map(({ homeFiles }) => homeFiles)),
    npmrc: npm.npmrc,
  };
}

/** The public registry is no stand-in for a mirror: a private package's name may be anybody's there. */
function unlessBroken(tool: string, read: () => ToolRegistries): ToolRegistries {
  try {
    return read();
  } catch {
    // A parser's error quotes the file, which may hold a token.
    log.warn(`your settings for ${tool} could not be read, so its registries are closed`);
    return { registries: [] };
  }
}

/** The registry that holds `url`. As in npm, the credentials with the longest path apply. */
export function registryFor(registries: Registry[], url: URL): Registry | undefined {
  if (!isPlainPath(url.pathname)) return undefined;
  const holders = registries
    .filter((registry) => `${url.origin}${url.pathname}/`.startsWith(registry.url.href))
    .sort((one, other) => other.url.href.length - one.url.href.length);
  return holders.find(({ authorization }) => authorization) ?? holders[0];
}
