-- What a reader made of each thread. A ticket with no row, or with one by older rules, is read as it is loaded.
CREATE TABLE readings (
  ticket TEXT NOT NULL UNIQUE REFERENCES tickets (id),
  reader TEXT NOT NULL,
  state TEXT NOT NULL,
  rules INTEGER NOT NULL,
  title TEXT,
  purpose TEXT,
  solved_in TEXT,
  given TEXT NOT NULL,
  quotes TEXT NOT NULL
) STRICT;

INSERT INTO readings
SELECT id, 'model', model_reading ->> 'state', 0, model_reading ->> 'title', model_reading ->> 'purpose',
  model_reading ->> 'solvedIn', model_reading -> 'given', model_reading -> 'quotes'
FROM tickets WHERE model_reading IS NOT NULL;

ALTER TABLE tickets ADD COLUMN title_by TEXT NOT NULL DEFAULT 'offline';
UPDATE tickets SET title_by = iif(title_typed, 'person', 'model') WHERE title_typed OR title = model_reading ->> 'title';
ALTER TABLE tickets DROP COLUMN title_typed;
ALTER TABLE tickets DROP COLUMN model_reading;

-- The changed files are noted with the hash, so that showing a ticket needs no git.
ALTER TABLE worktrees ADD COLUMN changed TEXT;

INSERT OR IGNORE INTO unindexed SELECT number FROM tickets;
