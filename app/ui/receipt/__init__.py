"""A finished post-battle sequence, read again."""
