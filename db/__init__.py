"""The engines, and the tables that features share. All SQL runs on SQLite and PostgreSQL."""
