-- Times are milliseconds since 1970, booleans are 0 or 1, and guild_id is 0 outside servers.

CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO schema_version VALUES (0);

CREATE TABLE players (
    user_id BIGINT PRIMARY KEY,
    style TEXT NOT NULL
);

CREATE TABLE names (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,  -- one peg letter per disc, largest first
    goal TEXT NOT NULL,
    par INTEGER NOT NULL,
    started_at BIGINT NOT NULL,
    opened_by BIGINT NOT NULL,  -- the interaction that last started or resumed it
    deadline BIGINT,
    day TEXT,  -- of a daily
    race_id BIGINT,
    status TEXT NOT NULL DEFAULT 'playing',
    -- The result, written when the game ends.
    ended_at BIGINT,
    moves INTEGER,
    time_ms BIGINT,
    hinted INTEGER
);
CREATE INDEX games_by_player ON games (user_id, status, guild_id);
CREATE INDEX games_by_status ON games (status, ended_at) WHERE status = 'replaced';
CREATE UNIQUE INDEX one_free_game ON games (user_id, guild_id)
    WHERE status = 'playing' AND deadline IS NULL;

-- A game's state is its last step. The key lets only one writer add each revision.
CREATE TABLE steps (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    deed TEXT NOT NULL,
    board TEXT NOT NULL,  -- the position that it left
    move TEXT,  -- source and target, such as AC
    moves INTEGER NOT NULL,
    undo_to INTEGER,
    hinted INTEGER NOT NULL,
    timed INTEGER NOT NULL,
    interaction_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, revision)
);

-- One row per player on each board. Lower is better, so points are kept negated.
CREATE TABLE scores (
    guild_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    score BIGINT NOT NULL,
    tiebreak BIGINT NOT NULL,
    achieved_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, board, period)
);
CREATE INDEX scores_in_order ON scores (guild_id, board, period, score, tiebreak, achieved_at, user_id);
