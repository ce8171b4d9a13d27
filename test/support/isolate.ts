import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolatedEnvironment } from './environment.ts';

const root = mkdtempSync(join(tmpdir(), 'sl-'));
const environment = isolatedEnvironment(root);
for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
Object.assign(process.env, environment);

fc.configureGlobal({ seed: 20270102 });

afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
