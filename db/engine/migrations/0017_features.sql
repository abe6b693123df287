-- Whether a game follows its player from server to server.
ALTER TABLE games ADD COLUMN everywhere INTEGER NOT NULL DEFAULT 0;
UPDATE games SET everywhere = 1 WHERE kind IN
    ('daily', 'past daily', 'training', 'warm-up', 'second chance', 'practice', 'retry', 'shared');

-- contest_id is only ever an id. A past daily's number is in its slot.
UPDATE games SET contest_id = NULL WHERE kind = 'past daily';

-- Only typing costs a game its time.
UPDATE steps SET typed = 1 WHERE timed = 0 AND typed = 0;

-- On every board, a tie-break is misses * 2^40 + milliseconds.
UPDATE scores SET tiebreak = tiebreak / 1000000 * 1099511627776 + tiebreak % 1000000
    WHERE board = 'sprint';

-- Everything that the bot must come back to, as db/due.py describes.
CREATE TABLE due (
    subject_id BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    subjects TEXT NOT NULL,  -- the table that the subject is in
    guild_id BIGINT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (subject_id, due_at)
);
CREATE INDEX due_in_order ON due (due_at);
INSERT INTO due (subject_id, due_at, subjects, guild_id)
    SELECT subject_id, due_at, subjects, guild_id FROM redraws
    UNION SELECT id, look_at, 'challenges', guild_id FROM challenges WHERE look_at IS NOT NULL
    UNION SELECT id, 0, 'races', guild_id FROM races WHERE phase IN ('lobby', 'running')
    UNION SELECT sprint_id, ends_at, 'sprints', guild_id FROM sprint_runs WHERE counted = 0
    UNION SELECT hand_ins.id, 0, 'hand_ins', guild_id
        FROM hand_ins JOIN challenges ON challenges.id = challenge_id;
DROP TABLE redraws;
DROP INDEX challenges_to_look_at;
ALTER TABLE challenges DROP COLUMN look_at;

-- An individual challenge with no puzzles dealt ahead hands out its own, and then its entrants'.
INSERT INTO challenge_puzzles (challenge_id, number, rules, start, goal)
    SELECT id, ROW_NUMBER() OVER (PARTITION BY id ORDER BY MAX(taken), start, goal) - 1,
        rules, start, goal
    FROM (
        SELECT id, rules, start, goal, 0 AS taken FROM challenges
        UNION SELECT challenge_id, rules, start, goal, 1 FROM entries
    ) AS known
    WHERE id IN (SELECT id FROM challenges WHERE mode = 'individual' AND puzzles IS NULL)
    GROUP BY id, rules, start, goal;
UPDATE challenges SET puzzles = (SELECT COUNT(*) FROM challenge_puzzles WHERE challenge_id = id)
    WHERE mode = 'individual' AND puzzles IS NULL;
