/** Forward only. A released entry is never edited: add one, with a test that opens a database saved before it. */
export const MIGRATIONS = [
  `CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
   CREATE TABLE workspaces (path TEXT PRIMARY KEY, setup TEXT) STRICT;
   CREATE TABLE runs (id TEXT PRIMARY KEY, settled INTEGER NOT NULL, summary TEXT NOT NULL, state TEXT NOT NULL) STRICT;
   CREATE TABLE tasks (
     run TEXT NOT NULL REFERENCES runs, id TEXT NOT NULL, position INTEGER NOT NULL, state TEXT NOT NULL,
     PRIMARY KEY (run, id)) STRICT;
   CREATE TABLE events (
     run TEXT NOT NULL REFERENCES runs, revision INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL,
     PRIMARY KEY (run, revision)) STRICT;
   CREATE INDEX events_by_time ON events (at);
   CREATE TABLE drafts (id TEXT PRIMARY KEY, summary TEXT NOT NULL, content TEXT NOT NULL) STRICT;
   CREATE TABLE marks (name TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT;
   CREATE TABLE outputs (check_id TEXT PRIMARY KEY, output TEXT NOT NULL) STRICT;`,

  `CREATE TABLE records (kind TEXT NOT NULL, id TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, id)) STRICT;
   CREATE TABLE record_journal (
     kind TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, at INTEGER NOT NULL, value TEXT,
     PRIMARY KEY (kind, id, revision)) STRICT;
   CREATE TABLE posts (
     room TEXT NOT NULL, seq INTEGER NOT NULL, key TEXT, post TEXT NOT NULL,
     PRIMARY KEY (room, seq), UNIQUE (room, key)) STRICT;`,
]
