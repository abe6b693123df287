-- The bot's processes, each of which says now and then that it is still running.
CREATE TABLE processes (
    shards TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    seen_at BIGINT NOT NULL
);

-- Servers that have the commands without the bot itself were never noted, and so never deleted.
INSERT INTO servers (guild_id)
    SELECT DISTINCT guild_id FROM scores WHERE guild_id NOT IN (SELECT guild_id FROM servers);
