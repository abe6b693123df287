-- hanoi/contests/challenge.py names the stages. A challenge that had already ended posts no podium.
ALTER TABLE challenges ADD COLUMN stage TEXT NOT NULL DEFAULT 'open';
UPDATE challenges SET stage = 'over' WHERE look_at IS NULL;

-- Individual puzzles are dealt ahead, and handed out in the order of their numbers.
ALTER TABLE challenges ADD COLUMN puzzles INTEGER;  -- how many were dealt
ALTER TABLE challenges ADD COLUMN handed_out INTEGER NOT NULL DEFAULT 0;
CREATE TABLE challenge_puzzles (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    PRIMARY KEY (challenge_id, number)
);

-- Whether a manager took the entrant off the standings.
ALTER TABLE entries ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
-- More about the best attempt: how it was made, where its discs ended, and its first fault as JSON.
ALTER TABLE entries ADD COLUMN how TEXT;
ALTER TABLE entries ADD COLUMN reached TEXT;
ALTER TABLE entries ADD COLUMN fault TEXT;
ALTER TABLE entries ADD COLUMN causes TEXT;  -- the names of its likely causes, with spaces between
UPDATE entries SET how = CASE
    WHEN time_ms IS NOT NULL THEN 'taps'
    WHEN EXISTS (
        SELECT 1 FROM games
        WHERE games.user_id = entries.user_id AND contest_id = challenge_id
            AND ended_at = marked_at AND status <> 'replaced' AND games.moves > 0
    ) THEN 'typed'
    ELSE 'handed in' END
WHERE attempts > 0;

-- A solution from when it is sent until it is judged or cancelled.
CREATE TABLE hand_ins (
    id BIGINT PRIMARY KEY,  -- of the interaction that sent it, so a later one has a higher id
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    sent_at BIGINT NOT NULL,
    confirmed INTEGER NOT NULL,
    file_url TEXT,  -- on Discord, so that a download that is cut off can be made again
    failures INTEGER NOT NULL DEFAULT 0,  -- of the tries to download or judge it
    moves_gzip_base64 TEXT  -- null while its file is being downloaded
);
CREATE INDEX hand_ins_by_challenge ON hand_ins (challenge_id, user_id);
CREATE INDEX hand_ins_by_player ON hand_ins (user_id);
