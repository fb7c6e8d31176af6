-- The machines that run agents for a hub. A token is kept only as its hash.
CREATE TABLE workers (
  name TEXT PRIMARY KEY,
  token_hash TEXT NOT NULL UNIQUE,
  added_at TEXT NOT NULL,
  revoked_at TEXT,
  seen_at TEXT,
  online_until TEXT,
  at_once INTEGER NOT NULL,
  repositories TEXT NOT NULL
) STRICT;

-- Which worker holds a ticket. It is to a worker what the ticket's lock file is to a process on this machine.
CREATE TABLE leases (
  ticket TEXT PRIMARY KEY,
  worker TEXT NOT NULL,
  attempt INTEGER NOT NULL
) STRICT;

-- The worker on which each of these is or was. Null is this machine.
ALTER TABLE worktrees ADD COLUMN worker TEXT;
ALTER TABLE evidence ADD COLUMN worker TEXT;
ALTER TABLE shifts ADD COLUMN worker TEXT;

-- The last commit of a worker's worktree that the hub was sent.
ALTER TABLE worktrees ADD COLUMN packed TEXT;
