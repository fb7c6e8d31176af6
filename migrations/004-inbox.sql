-- How much of each thread a person has seen, for the inbox's "new replies".
CREATE TABLE seen (
  actor TEXT NOT NULL,
  ticket TEXT NOT NULL REFERENCES tickets (id),
  thread_version INTEGER NOT NULL,
  PRIMARY KEY (actor, ticket)
) STRICT;

CREATE TABLE preferences (
  slack_user TEXT PRIMARY KEY,
  language TEXT NOT NULL
) STRICT;

CREATE INDEX open_tickets ON tickets (live, updated_at) WHERE status != 'closed';
