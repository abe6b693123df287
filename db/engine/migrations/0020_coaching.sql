-- Whether the player has asked for the coach by this step, and the revision that offered it unasked.
ALTER TABLE steps ADD COLUMN coached INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN coach_offered_at INTEGER;
