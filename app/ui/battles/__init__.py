"""The Battles screen, and scheduling and recording a battle."""
