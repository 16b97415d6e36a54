"""The campaign as a whole: its calendar, challenges, standings and end."""
