"""The Gangs screen and the roster editor."""
