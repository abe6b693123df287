-- Whether any move up to this step was typed rather than tapped.
ALTER TABLE steps ADD COLUMN typed INTEGER NOT NULL DEFAULT 0;

-- The last typed line that was refused, kept to be corrected until one is played or the game ends.
ALTER TABLE games ADD COLUMN refused_line TEXT;
