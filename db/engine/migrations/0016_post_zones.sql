-- The time zone that the post's hour is in, by its IANA name.
ALTER TABLE posts ADD COLUMN timezone TEXT NOT NULL DEFAULT 'UTC';

-- The language of the manager who set the post up, for a server that has none of its own.
ALTER TABLE posts ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
