-- Whether the player has asked for the coach by this step, and the revision that offered it unasked.
ALTER TABLE steps ADD COLUMN coached INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN coach_offered_at INTEGER;

-- The keys of the themes that a training puzzle turns on, with spaces between them. Once it has
-- been lost by a wrong move, only that mistake's theme.
ALTER TABLE drills ADD COLUMN themes TEXT NOT NULL DEFAULT '';
