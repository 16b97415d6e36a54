"""The campaign file: opening, transactions, undo, migrations and backups."""
