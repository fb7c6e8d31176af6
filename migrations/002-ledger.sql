ALTER TABLE tickets ADD COLUMN next_step TEXT;
ALTER TABLE tickets ADD COLUMN diagnosis TEXT;
ALTER TABLE tickets ADD COLUMN hold TEXT;
ALTER TABLE tickets ADD COLUMN closure TEXT;
ALTER TABLE tickets ADD COLUMN priority TEXT NOT NULL DEFAULT 'normal';
ALTER TABLE tickets ADD COLUMN promised TEXT;
ALTER TABLE tickets ADD COLUMN waiting_on TEXT;
ALTER TABLE tickets ADD COLUMN trackers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tickets ADD COLUMN related TEXT NOT NULL DEFAULT '[]';

ALTER TABLE claims ADD COLUMN links TEXT NOT NULL DEFAULT '[]';
ALTER TABLE claims ADD COLUMN superseded_by TEXT;
ALTER TABLE claims ADD COLUMN replaces TEXT;

ALTER TABLE drafts ADD COLUMN needs_correction INTEGER NOT NULL DEFAULT 0;

-- An index of tickets.trackers, so that a tracker id names at most one ticket.
CREATE TABLE trackers (
  tracker TEXT PRIMARY KEY,
  ticket TEXT NOT NULL REFERENCES tickets (id)
) STRICT;

CREATE TABLE evidence (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  kind TEXT NOT NULL,
  basis TEXT NOT NULL,
  state TEXT NOT NULL,
  summary TEXT NOT NULL,
  origin TEXT NOT NULL,
  environment TEXT,
  artifact TEXT, -- the name of a file in artifacts/, which is the SHA-256 of its content
  withdrawal TEXT,
  actor TEXT NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (ticket, id)
) STRICT;

CREATE TABLE verifications (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  outcome TEXT NOT NULL,
  cause TEXT,
  "before" TEXT,
  "after" TEXT,
  attempts TEXT NOT NULL,
  untested TEXT NOT NULL,
  explanation TEXT,
  remedy TEXT,
  for_review INTEGER NOT NULL,
  voided TEXT,
  "release" TEXT,
  client_word TEXT,
  actor TEXT NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (ticket, id)
) STRICT;

CREATE TABLE reviews (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  subject TEXT NOT NULL,
  accepted INTEGER NOT NULL,
  note TEXT,
  actor TEXT NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (ticket, id)
) STRICT;

CREATE TABLE worktrees (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  repo TEXT NOT NULL,
  path TEXT NOT NULL,
  branch TEXT NOT NULL,
  base TEXT NOT NULL,
  base_tree TEXT NOT NULL,
  tree TEXT NOT NULL,
  written TEXT NOT NULL,
  PRIMARY KEY (ticket, repo)
) STRICT;
