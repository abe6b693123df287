-- Whether any move up to this step was typed rather than tapped.
ALTER TABLE steps ADD COLUMN typed INTEGER NOT NULL DEFAULT 0;
