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

-- The live cards that must be redrawn, as db/redraws.py describes.
CREATE TABLE redraws (
    subject_id BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    subjects TEXT NOT NULL,  -- the table that the subject is in
    guild_id BIGINT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (subject_id, due_at)
);
CREATE INDEX redraws_due ON redraws (subjects, due_at);
