"""Keeping the campaign safe: when backups are made, and what they are called."""
