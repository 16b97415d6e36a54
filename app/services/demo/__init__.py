"""The example campaign: invented gangs, founded and played through the real services."""
