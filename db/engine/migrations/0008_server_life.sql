-- A server's daily post.
CREATE TABLE posts (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT NOT NULL,
    hour INTEGER NOT NULL,
    role_id BIGINT,
    off_because TEXT,
    -- The latest day that a process claimed, and how far that got.
    day TEXT NOT NULL DEFAULT '',
    claimed_at BIGINT NOT NULL DEFAULT 0,  -- by the first to try
    held_until BIGINT  -- by whoever is trying. Null once the day is done
);

CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    title TEXT NOT NULL,
    mode TEXT NOT NULL,
    one_attempt INTEGER NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    par INTEGER NOT NULL,
    deadline BIGINT NOT NULL,
    look_at BIGINT  -- when its card next needs redrawing. Null once it shows the final podium
);
CREATE INDEX challenges_by_server ON challenges (guild_id, deadline);
CREATE INDEX challenges_to_look_at ON challenges (look_at) WHERE look_at IS NOT NULL;

CREATE TABLE entries (
    challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    rules TEXT NOT NULL,  -- the entrant's own puzzle
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    entered_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    -- The best attempt.
    mark TEXT NOT NULL,
    moves INTEGER,
    time_ms BIGINT,
    marked_at BIGINT NOT NULL,
    PRIMARY KEY (challenge_id, user_id)
);
CREATE INDEX entries_by_player ON entries (user_id);
