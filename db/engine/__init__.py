"""The engines under the queries: SQLite and PostgreSQL, their migrations and their backups."""
