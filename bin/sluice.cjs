#!/usr/bin/env node
// CommonJS, because Node starts it some 10 ms sooner than a module.
const { existsSync } = require('node:fs');

const bundle = `${__dirname}/../dist/cli.cjs`;
if (existsSync(bundle)) {
  require(bundle);
} else {
  console.error('Sluice is not built yet. Run `npm run setup` in its folder.');
  process.exitCode = 2;
}
