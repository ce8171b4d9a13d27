#!/usr/bin/env node
// CommonJS, because Node starts it some 10 ms sooner than a module.
const { existsSync } = require('node:fs');

const needsAll = process.argv.some((word) =>
  /^(verify|trust|consent|agents|budget|prices|answer|workflow|deploy)$/.test(word),
);
const bundle = `${__dirname}/../dist/${needsAll ? 'cli-full' : 'cli'}.cjs`;
if (process.platform === 'win32') {
  console.error('Run Sluice inside WSL2, which `wsl --install` sets up.');
  process.exitCode = 2;
} else if (existsSync(bundle)) {
  require(bundle);
} else {
  console.error('Sluice is not built yet. Run `npm run setup` in its folder.');
  process.exitCode = 2;
}
