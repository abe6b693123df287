-- A deletion that is under way. What it covers is hidden until the last batch has gone.
CREATE TABLE erasures (
    guild_id BIGINT NOT NULL,
    board TEXT NOT NULL,  -- or * for all of the server's data
    up_to BIGINT NOT NULL,
    PRIMARY KEY (guild_id, board)
);
CREATE INDEX games_erased ON games (id) WHERE status = 'erased';

-- So that forgetting one person reads no whole table.
CREATE INDEX answers_by_player ON trivia_answers (user_id);
CREATE INDEX asked_by_player ON trivia_asked (user_id);
CREATE INDEX rounds_by_starter ON trivia_rounds (starter_id);
CREATE INDEX races_by_host ON races (host_id);
CREATE INDEX races_by_opponent ON races (opponent_id);
