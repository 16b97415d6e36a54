"""Backups as the window makes and restores them."""
