-- A shift's token now lives only in the process that serves its door. No earlier shift had a wall.
CREATE TABLE new_shifts (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  role TEXT NOT NULL,
  command TEXT NOT NULL,
  isolated INTEGER NOT NULL,
  began TEXT NOT NULL,
  ended TEXT,
  PRIMARY KEY (ticket, id)
) STRICT;
INSERT INTO new_shifts SELECT ticket, id, role, command, 0, began, ended FROM shifts ORDER BY rowid;
DROP TABLE shifts;
ALTER TABLE new_shifts RENAME TO shifts;
CREATE INDEX shifts_by_time ON shifts (coalesce(ended, began) ->> 'time');

-- For the question whether an agent may see a channel.
CREATE INDEX tickets_by_channel ON tickets (channel, channel_info ->> 'private');

-- Null in `gaps` is a value that must match exactly, and in `thread` one that is kept out of every thread.
ALTER TABLE banned_values ADD COLUMN gaps INTEGER;
ALTER TABLE banned_values ADD COLUMN thread TEXT;
