-- The branch that a worktree started from, so that its base can follow a merge.
ALTER TABLE worktrees ADD COLUMN trunk TEXT;

-- The verification whose fix this one proves again, on later files.
ALTER TABLE verifications ADD COLUMN continues TEXT;

-- What operators have told the agent, and it has yet to do.
ALTER TABLE tickets ADD COLUMN instructions TEXT NOT NULL DEFAULT '[]';
UPDATE tickets SET instructions = job -> 'instructions'
WHERE job ->> 'state' != 'ended' OR job ->> 'stop' NOT IN ('draft_ready', 'drafted', 'person_review', 'closed');
