/** Stands in for node:dns. Every name is on loopback, so no test can reach beyond its own servers. */
export function lookup(_name, options, done) {
  done(null, options.all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
}
