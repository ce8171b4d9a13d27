import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolate } from './environment.ts';

const root = mkdtempSync(join(tmpdir(), 'sl-'));
isolate(root);

fc.configureGlobal({ seed: 20270102 });

afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
