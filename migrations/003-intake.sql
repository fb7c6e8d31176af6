ALTER TABLE tickets ADD COLUMN extractor TEXT NOT NULL DEFAULT 'built_in';
ALTER TABLE tickets ADD COLUMN erased TEXT;
ALTER TABLE messages ADD COLUMN pasted_time TEXT;

-- Values that were redacted late. They are recognised by a salted hash, and never stored.
CREATE TABLE banned_values (
  length INTEGER NOT NULL,
  hint INTEGER NOT NULL,
  salt TEXT NOT NULL,
  digest TEXT NOT NULL
) STRICT;
