-- The number of a past daily, or the id of a challenge.
ALTER TABLE games ADD COLUMN contest_id BIGINT;
CREATE INDEX games_by_contest ON games (contest_id) WHERE contest_id IS NOT NULL;

-- Each puzzle that training has dealt. A player's rating is the one in their last rated row.
CREATE TABLE drills (
    user_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    game_id BIGINT NOT NULL UNIQUE,
    rules TEXT NOT NULL,
    chosen INTEGER NOT NULL,  -- whether the player asked for these rules
    difficulty INTEGER,  -- the puzzle's rating. A warm-up has none
    -- The result, written when a rated game ends.
    won INTEGER,
    rating DOUBLE PRECISION,
    deviation DOUBLE PRECISION,
    change INTEGER,
    rated_at BIGINT,
    PRIMARY KEY (user_id, number)
);
