-- The race that this one is a rematch of. Its racers are invited.
ALTER TABLE races ADD COLUMN previous_id BIGINT;
-- A racer's wins in the earlier races of a run of rematches.
ALTER TABLE racers ADD COLUMN wins_before INTEGER NOT NULL DEFAULT 0;
-- Whether the rules will be picked at the start, once the racers are known.
ALTER TABLE races ADD COLUMN picks_rules INTEGER NOT NULL DEFAULT 0;
-- Set by End race: from this time, a racer who hasn't opened the puzzle no longer can.
ALTER TABLE races ADD COLUMN start_by BIGINT;

-- The topic that was asked for, if any, and when Play again last began another round.
ALTER TABLE trivia_rounds ADD COLUMN topic TEXT;
ALTER TABLE trivia_rounds ADD COLUMN replayed_at BIGINT NOT NULL DEFAULT 0;

-- How many changes the public card must still be redrawn for, such as a player's deletion.
ALTER TABLE races ADD COLUMN unshown INTEGER NOT NULL DEFAULT 0;
CREATE INDEX races_unshown ON races (id) WHERE unshown > 0;
ALTER TABLE trivia_rounds ADD COLUMN unshown INTEGER NOT NULL DEFAULT 0;
CREATE INDEX trivia_rounds_unshown ON trivia_rounds (id) WHERE unshown > 0;
