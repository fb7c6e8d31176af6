-- Each turn that an agent took at a ticket under `work`.
CREATE TABLE shifts (
  ticket TEXT NOT NULL REFERENCES tickets (id),
  id TEXT NOT NULL,
  role TEXT NOT NULL,
  command TEXT NOT NULL,
  token TEXT NOT NULL UNIQUE,
  began TEXT NOT NULL,
  ended TEXT,
  PRIMARY KEY (ticket, id)
) STRICT;
