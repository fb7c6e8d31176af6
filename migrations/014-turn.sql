-- Whose turn it is follows from acts, so each act that takes a ticket out of `needs_you` is stored with the ticket.
ALTER TABLE tickets ADD COLUMN handled_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tickets ADD COLUMN handled_at TEXT;
ALTER TABLE tickets ADD COLUMN waiting_since TEXT;
ALTER TABLE sends ADD COLUMN sequel TEXT;
ALTER TABLE claims ADD COLUMN earlier_text TEXT;

-- The version of the thread that first held a message. One that has changed since is at least as late as those above it.
ALTER TABLE messages ADD COLUMN first_version INTEGER NOT NULL DEFAULT 1;
UPDATE messages SET first_version = CASE WHEN earlier = '[]' AND NOT deleted THEN version ELSE min(version, coalesce((
  SELECT max(above.version) FROM messages AS above
  WHERE above.ticket = messages.ticket AND above.ts < messages.ts AND above.earlier = '[]' AND NOT above.deleted AND NOT above.own
), 1)) END;

-- The event log tells how far each thread had come at each act: up to the first message that changed after it.
CREATE TEMP TABLE acts AS
SELECT case_id, type, time, coalesce((
  SELECT min(messages.version) - 1 FROM events AS later JOIN messages ON (messages.ticket, messages.ts) = (later.case_id, later.subject)
  WHERE later.case_id = act.case_id AND later.seq > act.seq AND NOT messages.own
    AND later.type IN ('message.added', 'message.edited', 'message.restored')
), (SELECT thread_version FROM tickets WHERE id = act.case_id)) AS thread_version
FROM events AS act WHERE type IN ('draft.sent_by_hand', 'replies.dismissed', 'ticket.closed')
  OR (type = 'ticket.updated' AND subject = 'waitingOn' AND result NOT IN ('none', 'us') AND actor GLOB 'operator:*');
INSERT INTO acts SELECT ticket, 'send.sent', (
  SELECT max(time) FROM events WHERE case_id = ticket AND type = 'send.sending' AND subject = draft
), thread_version FROM sends WHERE state = 'sent';
CREATE INDEX temp.acts_by_ticket ON acts (case_id);

UPDATE tickets SET (handled_version, handled_at) = (
  SELECT coalesce(max(thread_version), 0), max(time) FROM acts WHERE case_id = id AND type != 'ticket.closed'
) WHERE id IN (SELECT case_id FROM acts);
UPDATE tickets SET closure = json_set(closure, '$.threadVersion', coalesce(
  (SELECT max(thread_version) FROM acts WHERE case_id = id AND type = 'ticket.closed'), 0
)) WHERE closure IS NOT NULL;
UPDATE tickets SET hold = json_set(hold, '$.asked', json((
  SELECT json_object('actor', actor, 'time', time) FROM events WHERE case_id = id AND type = 'hold.recorded' ORDER BY seq DESC LIMIT 1
))) WHERE hold IS NOT NULL AND EXISTS (SELECT 1 FROM events WHERE case_id = id AND type = 'hold.recorded');
UPDATE tickets SET job = json_set(job, '$.threadVersion', 0) WHERE job IS NOT NULL;

-- A wait counts only where a person began it.
UPDATE tickets SET waiting_since = CASE
  WHEN waiting_on IS NOT NULL AND waiting_on != 'us' THEN (
    SELECT iif(actor GLOB 'operator:*', time, NULL) FROM events
    WHERE case_id = id AND type = 'ticket.updated' AND subject = 'waitingOn' ORDER BY seq DESC LIMIT 1)
  WHEN hold ->> '$.asked.actor' GLOB 'operator:*' AND hold ->> 'clientWrote' IS NULL THEN hold ->> '$.asked.time'
END WHERE waiting_on IS NOT NULL OR hold IS NOT NULL;
DROP TABLE acts;

-- When Slack last sent an event for the thread, so that `doctor` can tell whether the app is subscribed.
ALTER TABLE polls ADD COLUMN event_at TEXT;

-- The rest is derived, and is computed again on first use.
DROP TABLE inbox_entries;
DELETE FROM inbox_totals;
DELETE FROM inbox_stamps;

-- What `entryOf` says of each ticket. An entry without a turn has yet to be computed.
CREATE TABLE inbox_entries (
  stamp INTEGER NOT NULL,
  number INTEGER NOT NULL, -- the ticket's
  turn TEXT,
  since TEXT,
  line TEXT, -- a quotation. Redacting or erasing a ticket saves it, which replaces its entries under every stamp
  tray INTEGER, -- its place among the trays, or null for a ticket that is not in the inbox
  reason TEXT,
  due_on TEXT,
  waits_since TEXT,
  urgent INTEGER,
  priority INTEGER,
  live INTEGER,
  status TEXT,
  channel TEXT,
  channel_name TEXT,
  updated_at TEXT,
  PRIMARY KEY (stamp, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX entries_to_compute ON inbox_entries (stamp, turn) WHERE turn IS NULL;
CREATE INDEX entries_by_update ON inbox_entries (stamp, updated_at, number, turn, status, live, channel, channel_name)
WHERE turn IS NOT NULL;

-- Most tickets are in the same tray on any day, and this index has them in the inbox's order.
CREATE INDEX fixed_entries ON inbox_entries (stamp, urgent DESC, tray, priority DESC, live DESC, since, number, channel, due_on, waits_since)
WHERE tray IS NOT NULL AND due_on IS NULL AND waits_since IS NULL;
CREATE INDEX movable_entries ON inbox_entries (stamp, due_on, waits_since, tray, urgent, priority, live, since, channel)
WHERE due_on IS NOT NULL OR waits_since IS NOT NULL;

-- An entry is deleted and inserted again, since REPLACE would skip the second trigger.
CREATE TRIGGER entry_added AFTER INSERT ON inbox_entries
WHEN new.tray IS NOT NULL AND new.due_on IS NULL AND new.waits_since IS NULL
BEGIN INSERT INTO inbox_totals VALUES (new.stamp, new.channel, new.tray, 1) ON CONFLICT DO UPDATE SET count = count + 1; END;

CREATE TRIGGER entry_removed AFTER DELETE ON inbox_entries
WHEN old.tray IS NOT NULL AND old.due_on IS NULL AND old.waits_since IS NULL
BEGIN UPDATE inbox_totals SET count = count - 1 WHERE (stamp, channel, tray) = (old.stamp, old.channel, old.tray); END;

DELETE FROM endings;
ALTER TABLE endings DROP COLUMN thread_ending;
INSERT OR IGNORE INTO unindexed SELECT number FROM tickets;
