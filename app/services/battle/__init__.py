"""Battles: their records, what happens before one, and play at the table."""
