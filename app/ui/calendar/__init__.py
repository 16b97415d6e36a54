"""The calendar screen, with its challenges and the arbitrator's forms."""
