-- A player has one open game in each slot. hanoi/kinds.py names the slots.
ALTER TABLE games ADD COLUMN slot TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
UPDATE games SET slot = CASE kind
    WHEN 'daily' THEN 'daily/' || day
    WHEN 'race' THEN 'race/' || race_id
    ELSE 'free/' || guild_id END;
UPDATE games SET private = 1 WHERE kind IN ('daily', 'race')
    OR (status = 'playing' AND (rules, goal) IN (SELECT rules, goal FROM dailies));
DROP INDEX one_free_game;
CREATE UNIQUE INDEX one_open_game ON games (user_id, slot) WHERE status = 'playing';
CREATE INDEX games_by_touch ON games (user_id, opened_by);

-- A racer's result outlives their game, so that places stand when someone deletes their data.
-- Their user_id is then a random negative number.
ALTER TABLE racers ADD COLUMN status TEXT;
ALTER TABLE racers ADD COLUMN moves INTEGER;
ALTER TABLE racers ADD COLUMN time_ms BIGINT;
UPDATE racers SET (status, moves, time_ms) = (
    SELECT status, moves, time_ms FROM games
    WHERE games.race_id = racers.race_id AND games.user_id = racers.user_id AND status <> 'playing'
);

-- When a manager took the player off this server's boards, until they play here again.
ALTER TABLE daily_servers ADD COLUMN removed_at BIGINT;

-- Where the public card of a race, or of anything else with an id, is.
CREATE TABLE cards (
    subject_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    in_reach INTEGER NOT NULL,  -- whether it can be edited through its channel
    token TEXT,  -- of an interaction that can edit it, until token_ends
    token_ends BIGINT NOT NULL,
    shown_at BIGINT NOT NULL
);
INSERT INTO cards (subject_id, guild_id, channel_id, message_id, in_reach, token_ends, shown_at)
    SELECT id, guild_id, channel_id, message_id, 1, deadline, shown_at FROM races
    WHERE message_id IS NOT NULL;
ALTER TABLE races DROP COLUMN channel_id;
ALTER TABLE races DROP COLUMN message_id;
ALTER TABLE races DROP COLUMN shown_at;
