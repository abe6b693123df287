-- Whether the puzzle lies on the way to a tower, so that its answer can't be kept secret.
ALTER TABLE races ADD COLUMN on_the_way INTEGER NOT NULL DEFAULT 0;
-- Set for someone who has turned a rematch down, and so is neither a racer nor invited.
ALTER TABLE racers ADD COLUMN declined INTEGER NOT NULL DEFAULT 0;
CREATE INDEX races_by_previous ON races (previous_id);
