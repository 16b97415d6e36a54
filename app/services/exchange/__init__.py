"""Keeping the master file and the players' copies in step, by files passed from hand to hand."""
