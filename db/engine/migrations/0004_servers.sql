CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    removed_at BIGINT  -- when the bot was removed from it, if it was
);
