-- Unlike a display name it is unique, and unlike an id no spreadsheet rounds it.
ALTER TABLE names ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- Of its column in the gradebook. The existing ones keep those that their deadlines gave them.
ALTER TABLE challenges ADD COLUMN heading TEXT NOT NULL DEFAULT '';
UPDATE challenges SET heading = title || CASE WHEN use = 1 THEN '' ELSE ' (' || use || ')' END
FROM (
    SELECT id AS numbered_id,
        ROW_NUMBER() OVER (PARTITION BY guild_id, title ORDER BY deadline, id)
            + CASE WHEN title IN ('name', 'id', 'username') THEN 1 ELSE 0 END AS use
    FROM challenges
) AS numbered WHERE numbered_id = id;
-- A title such as "Lab (2)" may now equal the heading of a second "Lab".
UPDATE challenges SET heading = heading || ' (2)' WHERE heading = title AND EXISTS (
    SELECT 1 FROM challenges AS other
    WHERE other.guild_id = challenges.guild_id AND other.heading = challenges.heading
        AND other.id <> challenges.id
);

-- More about a best attempt that was handed in.
ALTER TABLE entries ADD COLUMN hand_in_id BIGINT;
ALTER TABLE entries ADD COLUMN kept_moves TEXT;  -- for its review, such as 'AB AC BC'
ALTER TABLE entries ADD COLUMN peg_reading TEXT;  -- its own names for the pegs, such as 'P=A, Q=C'

ALTER TABLE hand_ins ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
-- Which of its own names for the pegs its sender says is the goal, counted from 1.
ALTER TABLE hand_ins ADD COLUMN goal_choice INTEGER NOT NULL DEFAULT 0;

-- Work that came after the close. It has the columns of entries, and no standing ever reads it.
CREATE TABLE late_entries (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    entered_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    mark TEXT NOT NULL,
    moves INTEGER,
    time_ms BIGINT,
    marked_at BIGINT NOT NULL,
    hidden INTEGER NOT NULL,
    how TEXT,
    reached TEXT,
    fault TEXT,
    causes TEXT,
    uncounted TEXT,
    uncounted_at BIGINT,
    hand_in_id BIGINT,
    kept_moves TEXT,
    peg_reading TEXT,
    PRIMARY KEY (challenge_id, user_id)
);
CREATE INDEX late_entries_by_player ON late_entries (user_id);
