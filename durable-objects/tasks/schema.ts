export const migrations = [
  [
    // One row a decision and not one an event, because Cloudflare bills by the row.
    'CREATE TABLE decisions (id INTEGER PRIMARY KEY, events TEXT NOT NULL)',
    'CREATE TABLE outbox (id INTEGER PRIMARY KEY, effect TEXT NOT NULL)',
    'CREATE TABLE chunks (id INTEGER PRIMARY KEY, work TEXT NOT NULL, reports INTEGER NOT NULL, entries TEXT NOT NULL)',
    'CREATE TABLE documents (name TEXT, part INTEGER, text TEXT NOT NULL, PRIMARY KEY (name, part)) WITHOUT ROWID',
  ],
  ['CREATE TABLE advice (id TEXT PRIMARY KEY, advice TEXT NOT NULL) WITHOUT ROWID'],
];
