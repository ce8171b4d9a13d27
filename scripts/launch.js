// Runs on whichever Node started npm, and hands over to one that runs TypeScript.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { modernNode } from '../runner/service/modern-node.js';

const [task = '', ...args] = process.argv.slice(2);
const inProject = (/** @type {string} */ path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

if (process.platform === 'win32') {
  console.error('Run Sluice inside WSL2, which `wsl --install` sets up.');
  process.exit(2);
}

const node = modernNode(inProject('.toolchain'));
if (!node) {
  console.error('Node 24 could not be installed. Install it yourself, and try again.');
  process.exit(2);
}
const child = spawn(
  node,
  ['--disable-warning=ExperimentalWarning', inProject('scripts/tasks.ts'), task, ...args],
  {
    stdio: 'inherit',
    env: { ...process.env, SLUICE_SYSTEM_NODE: process.execPath },
  },
);
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']))
  process.on(signal, () => child.kill(signal));
child.on('exit', (code) => process.exit(code ?? 1));
