// Loaded into the CLI and wrangler. HTTPS leads to the stand-in's edge, and no name can be looked up.
const dns = require('node:dns');
const https = require('node:https');
const net = require('node:net');

https.globalAgent.createConnection = () => net.connect(Number(process.env.EDGE_PORT), '127.0.0.1');
const { lookup } = dns;
dns.lookup = (host, ...rest) => {
  if (host === '127.0.0.1') return lookup(host, ...rest);
  rest.at(-1)(new Error(`This test may not look up ${host}.`));
};
