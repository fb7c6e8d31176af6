-- Other words for a ticket's problem, in each language, as a model gave them.
ALTER TABLE readings ADD COLUMN search_words TEXT NOT NULL DEFAULT '{"en":[],"id":[]}';
