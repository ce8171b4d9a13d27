import { homedir } from 'node:os';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import * as z from 'zod';
import { GATEWAY_PORT } from '../gateway.ts';
import { basicAuthorization, LOOPBACK_NAMES } from '../urls.ts';
import { readSettings, registriesAt, type ToolRegistries, withoutCredentials } from './mirror.ts';

const CENTRAL = ['https://repo.maven.apache.org/maven2/', 'https://repo1.maven.org/maven2/'];

/** `<mirrors><mirror>…</mirror></mirrors>` as a list. An empty element is read as an empty text. */
function listOf<T>(name: string, item: z.ZodType<T>): z.ZodType<T[]> {
  const items = (parent: unknown) => [(parent as Record<string, unknown> | undefined)?.[name] ?? []].flat();
  return z.preprocess(items, z.array(item)).prefault('') as z.ZodType<T[]>;
}

const Source = z.object({ id: z.string().default('default'), url: z.string() });
const Settings = z.object({
  mirrors: listOf('mirror', Source.extend({ mirrorOf: z.string() })),
  servers: listOf(
    'server',
    z.object({
      id: z.string(),
      username: z.string().optional(),
      password: z.string().default(''),
      configuration: z
        .object({ httpHeaders: listOf('property', z.object({ name: z.string(), value: z.string() })) })
        .optional()
        .catch(undefined),
    }),
  ),
  profiles: listOf(
    'profile',
    z.object({
      id: z.string().default('default'),
      activation: z.object({ activeByDefault: z.string() }).optional().catch(undefined),
      repositories: listOf('repository', Source),
      pluginRepositories: listOf('pluginRepository', Source),
    }),
  ),
  activeProfiles: listOf('activeProfile', z.string()),
});
type Settings = z.infer<typeof Settings>;

export function mavenRegistries(): ToolRegistries {
  const parser = new XMLParser({
    parseTagValue: false,
    tagValueProcessor: (_, value) => value.replace(/\$\{env\.(\w+)\}/g, (_, name) => process.env[name] ?? ''),
  });
  const document = parser.parse(readSettings(join(homedir(), '.m2/settings.xml')) || '<settings/>', true);
  const { mirrors, servers, profiles, activeProfiles } = Settings.parse(document.settings || {});
  const active = profiles.filter(
    ({ id, activation }) => activeProfiles.includes(id) || activation?.activeByDefault === 'true',
  );
  const repositories = active.flatMap((profile) => profile.repositories);
  const pluginRepositories = active.flatMap((profile) => profile.pluginRepositories);

  const isMirrored = mirrors.some(
    ({ mirrorOf }) =>
      /(^|,)\s*(central|\*|external:\*)\s*(,|$)/.test(mirrorOf) && !mirrorOf.includes('!central'),
  );
  const own = [...mirrors, ...repositories, ...pluginRepositories].flatMap(({ id, url }) =>
    registriesAt([url], () => authorizationOf(servers.find((server) => server.id === id))),
  );
  const profile =
    tag('id', 'sluice') +
    list('repositories', 'repository', repositories) +
    list('pluginRepositories', 'pluginRepository', pluginRepositories);
  // Maven takes its proxy from nowhere else.
  const proxies = ['http', 'https'].map((protocol) => ({
    id: protocol,
    protocol,
    host: '127.0.0.1',
    port: `${GATEWAY_PORT}`,
    nonProxyHosts: LOOPBACK_NAMES.join('|'),
  }));
  const inside = [
    list('mirrors', 'mirror', mirrors),
    list('proxies', 'proxy', proxies),
    tag('profiles', tag('profile', profile)),
    tag('activeProfiles', tag('activeProfile', 'sluice')),
  ];
  return {
    registries: [...registriesAt(isMirrored ? [] : CENTRAL), ...own],
    homeFiles: { '.m2/settings.xml': tag('settings', inside.join('\n')) },
  };
}

function authorizationOf(server: Settings['servers'][number] | undefined): string | undefined {
  if (server?.username) return basicAuthorization(server.username, server.password);
  return server?.configuration?.httpHeaders.find(({ name }) => name.toLowerCase() === 'authorization')?.value;
}

function tag(name: string, content: string): string {
  return `<${name}>${content}</${name}>`;
}

function list(name: string, itemName: string, items: Record<string, string>[]): string {
  const escaped = (text: string) =>
    withoutCredentials(text).replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const fields = (item: Record<string, string>) =>
    Object.entries(item).map(([key, value]) => tag(key, escaped(value)));
  return tag(name, items.map((item) => tag(itemName, fields(item).join(''))).join(''));
}
