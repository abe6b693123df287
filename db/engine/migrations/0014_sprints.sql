CREATE TABLE sprints (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    series TEXT NOT NULL,  -- JSON: each puzzle's start, goal and shortest routes
    deadline BIGINT NOT NULL,  -- for starting a run
    next_id BIGINT  -- of the sprint that Again posted
);

-- A player's best run outlives its sprint, so each has its own server and rules.
CREATE TABLE sprint_runs (
    sprint_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    ranked INTEGER NOT NULL,  -- whether it counts for the server's board
    started_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    solved INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    last_solve_ms INTEGER NOT NULL,  -- since the run began
    last_tap TEXT NOT NULL,  -- that ended a puzzle, such as AC
    last_was_miss INTEGER NOT NULL,
    counted INTEGER NOT NULL DEFAULT 0,  -- whether its final score has gone to the board
    PRIMARY KEY (sprint_id, user_id)
);
CREATE INDEX runs_by_player ON sprint_runs (user_id, guild_id, rules);
CREATE INDEX runs_to_count ON sprint_runs (ends_at) WHERE counted = 0;

-- Each puzzle of a run is a game.
ALTER TABLE games ADD COLUMN sprint_id BIGINT;
CREATE INDEX games_by_sprint ON games (sprint_id, user_id) WHERE sprint_id IS NOT NULL;
