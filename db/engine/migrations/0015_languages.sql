-- Each is a Discord locale, such as pt-BR. Null follows Discord.
ALTER TABLE players ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;

-- That of whoever started what the card shows, for a server that has no language of its own.
ALTER TABLE cards ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
