"""The store. All SQL is here, and runs unchanged on SQLite and PostgreSQL."""
