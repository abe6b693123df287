-- Whether the way to some tower passes through the puzzle, so that it can't be kept secret.
ALTER TABLE challenges ADD COLUMN on_the_way INTEGER NOT NULL DEFAULT 0;
UPDATE challenges SET on_the_way = 1
    WHERE rules = 'adjacent' OR (rules <> 'cyclic' AND REPLACE(start, SUBSTR(start, 1, 1), '') = '');
CREATE INDEX challenges_by_deadline ON challenges (deadline);
CREATE INDEX open_games_by_deadline ON games (deadline)
    WHERE status = 'playing' AND deadline IS NOT NULL;

-- The latest hand-in that was sent in time and didn't count: why not, and when it was sent.
ALTER TABLE entries ADD COLUMN uncounted TEXT;
ALTER TABLE entries ADD COLUMN uncounted_at BIGINT;
-- When a file's download ended. A late one leaves its sender time to confirm it.
ALTER TABLE hand_ins ADD COLUMN arrived_at BIGINT;
UPDATE hand_ins SET arrived_at = sent_at WHERE moves_gzip_base64 IS NOT NULL;

-- Whether the bot may send a message of its own in the card's channel.
ALTER TABLE cards ADD COLUMN may_send INTEGER NOT NULL DEFAULT 1;

-- All that is kept of someone who deleted their data during a contest, as db/spent.py describes.
CREATE TABLE spent_attempts (
    contest TEXT NOT NULL,
    hash TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (contest, hash)
);
CREATE TABLE hash_keys (
    purpose TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);
