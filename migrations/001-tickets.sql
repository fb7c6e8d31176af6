-- Times are ISO 8601 text in UTC. Slack timestamps are text. Lists and nested values are JSON.

CREATE TABLE tickets (
  number INTEGER PRIMARY KEY AUTOINCREMENT, -- AUTOINCREMENT, so that a number is never reused
  id TEXT NOT NULL UNIQUE,
  key TEXT NOT NULL UNIQUE,
  team TEXT NOT NULL,
  channel TEXT NOT NULL,
  root_ts TEXT NOT NULL,
  title TEXT NOT NULL,
  status TEXT NOT NULL,
  language TEXT NOT NULL,
  live INTEGER NOT NULL,
  permalink TEXT,
  channel_info TEXT NOT NULL,
  complete INTEGER NOT NULL,
  thread_version INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL
) STRICT;
CREATE INDEX tickets_by_root ON tickets (root_ts);
CREATE INDEX tickets_by_update ON tickets (updated_at);

CREATE TABLE messages (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  ts TEXT NOT NULL,
  author_id TEXT NOT NULL,
  author TEXT NOT NULL,
  text TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  edited_ts TEXT,
  earlier TEXT NOT NULL,
  files TEXT NOT NULL,
  skipped TEXT NOT NULL,
  cut INTEGER NOT NULL,
  deleted INTEGER NOT NULL,
  live INTEGER NOT NULL,
  own INTEGER NOT NULL,
  send_id TEXT,
  version INTEGER NOT NULL,
  PRIMARY KEY (ticket, ts)
) STRICT;
CREATE INDEX messages_by_ts ON messages (ts);

CREATE TABLE claims (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  kind TEXT NOT NULL,
  hedged INTEGER NOT NULL,
  state TEXT NOT NULL,
  text TEXT NOT NULL,
  source TEXT NOT NULL,
  source_changed TEXT,
  added_by TEXT NOT NULL,
  added_at TEXT NOT NULL,
  PRIMARY KEY (ticket, id)
) STRICT;

CREATE TABLE drafts (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  kind TEXT NOT NULL,
  language TEXT NOT NULL,
  state TEXT NOT NULL,
  revisions TEXT NOT NULL,
  PRIMARY KEY (ticket, id)
) STRICT;

CREATE TABLE sends (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL UNIQUE,
  state TEXT NOT NULL,
  draft TEXT NOT NULL,
  revision INTEGER NOT NULL,
  actor TEXT NOT NULL,
  channel TEXT NOT NULL,
  thread_ts TEXT NOT NULL,
  thread_version INTEGER NOT NULL,
  warnings TEXT NOT NULL,
  expires_at TEXT NOT NULL,
  posted_ts TEXT,
  reason TEXT,
  PRIMARY KEY (ticket, id),
  FOREIGN KEY (ticket, draft) REFERENCES drafts (ticket, id)
) STRICT;
-- P2: even a faulty rule cannot hand out a second permit for a draft.
CREATE UNIQUE INDEX one_send_a_draft ON sends (ticket, draft) WHERE state IN ('sending', 'sent', 'unknown');
CREATE INDEX sends_in_doubt ON sends (ticket) WHERE state IN ('sending', 'unknown');

-- The ticket that each person last worked on, for commands that name none.
CREATE TABLE focus (
  actor TEXT PRIMARY KEY,
  ticket TEXT NOT NULL REFERENCES tickets (id)
) STRICT;

CREATE TABLE events (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  case_id TEXT REFERENCES tickets (id), -- null for a refusal that concerned no ticket
  run_id TEXT NOT NULL,
  time TEXT NOT NULL,
  stage TEXT,
  type TEXT NOT NULL,
  subject TEXT NOT NULL,
  actor TEXT NOT NULL,
  "trigger" TEXT NOT NULL,
  evidence_refs TEXT NOT NULL,
  result TEXT NOT NULL,
  duration_ms INTEGER NOT NULL,
  detail TEXT
) STRICT;
CREATE INDEX events_by_case ON events (case_id);

-- P4: the log only grows. `detail` alone can be changed, so that prose can be erased.
CREATE TRIGGER events_are_kept BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_are_fixed
BEFORE UPDATE OF seq, case_id, run_id, time, stage, type, subject, actor, "trigger", evidence_refs, result, duration_ms
ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- One row a ticket, with the ticket's number as its rowid, so that the words of a query may span messages.
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
