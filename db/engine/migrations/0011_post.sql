-- The latest day whose post reached its channel. The first post after a season ends crowns it.
ALTER TABLE posts ADD COLUMN posted_day TEXT NOT NULL DEFAULT '';
UPDATE posts SET posted_day = day WHERE held_until IS NULL;

-- Whether the post has turned itself off and no manager has been told yet.
ALTER TABLE posts ADD COLUMN untold INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET untold = 1 WHERE off_because <> 'manager';

-- Discord answered this server's post with a rate limit. No server's is sent until this time.
ALTER TABLE posts ADD COLUMN paused_until BIGINT;
CREATE INDEX posts_paused ON posts (paused_until) WHERE paused_until IS NOT NULL;

-- To find whether anyone in a server can still finish yesterday's daily.
CREATE INDEX daily_servers_by_server ON daily_servers (guild_id);
