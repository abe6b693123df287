CREATE TABLE dailies (
    day TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    par INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_daily_attempt ON games (user_id, day) WHERE day IS NOT NULL;

-- The servers on whose boards a player's dailies appear.
CREATE TABLE daily_servers (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    opened_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);

CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    host_id BIGINT,
    opponent_id BIGINT,
    ranked INTEGER NOT NULL,
    phase TEXT NOT NULL,
    deadline BIGINT NOT NULL,  -- when the lobby lapses, then when the race closes
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT NOT NULL,
    par INTEGER NOT NULL,
    channel_id BIGINT,  -- where the public card is, while it can be edited
    message_id BIGINT,
    shown_at BIGINT NOT NULL,
    rematch_id BIGINT
);
CREATE INDEX races_by_deadline ON races (phase, deadline);
CREATE UNIQUE INDEX one_race_attempt ON games (race_id, user_id) WHERE race_id IS NOT NULL;

CREATE TABLE racers (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (race_id, user_id)
);
CREATE INDEX racers_by_player ON racers (user_id);
