CREATE TABLE trivia_rounds (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    starter_id BIGINT,
    questions TEXT NOT NULL,  -- JSON, as dealt, so that an upgrade can't change a round
    asking INTEGER NOT NULL,  -- the open question, from 0, or the count of them once it is over
    touched_at BIGINT NOT NULL
);

CREATE TABLE trivia_answers (
    round_id BIGINT NOT NULL REFERENCES trivia_rounds (id) ON DELETE CASCADE,
    question INTEGER NOT NULL,
    user_id BIGINT NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (round_id, question, user_id)
);

-- A server shares one memory of what was asked (user_id 0). Outside servers each player has one.
CREATE TABLE trivia_asked (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    question_key TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, question_key)
);

CREATE TABLE trivia_scored (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    question_key TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id, question_key)
);
