-- Each is a Discord locale, such as pt-BR. Null follows Discord.
ALTER TABLE players ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN language TEXT;
