"""The Exchange screen, and opening the files that arrive."""
