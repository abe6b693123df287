-- A server's time zone sets its date, with or without a post. cogs/daily/days.py has the rules.
ALTER TABLE servers ADD COLUMN timezone TEXT NOT NULL DEFAULT 'UTC';
-- After a change of zone, the dates up to this one last as long as they would have before it:
-- until so many milliseconds after they end in UTC.
ALTER TABLE servers ADD COLUMN kept_to TEXT;
ALTER TABLE servers ADD COLUMN kept_lag BIGINT NOT NULL DEFAULT 0;

-- For a server whose post had a zone, this upgrade is a change from UTC.
INSERT INTO servers (guild_id, timezone, kept_to)
    SELECT guild_id, timezone, (SELECT MAX(day) FROM dailies) FROM posts WHERE timezone <> 'UTC'
    ON CONFLICT (guild_id) DO UPDATE SET timezone = excluded.timezone, kept_to = excluded.kept_to;
ALTER TABLE posts DROP COLUMN timezone;

-- The latest season that a post has crowned, as 12 times its year plus its month.
-- Until now that was done by the first post from the 2nd of the next month on.
ALTER TABLE posts ADD COLUMN crowned INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET crowned = 12 * CAST(SUBSTR(posted_day, 1, 4) AS INTEGER)
        + CAST(SUBSTR(posted_day, 6, 2) AS INTEGER)
        - CASE WHEN SUBSTR(posted_day, 9, 2) = '01' THEN 2 ELSE 1 END
    WHERE posted_day <> '';
ALTER TABLE posts DROP COLUMN posted_day;
