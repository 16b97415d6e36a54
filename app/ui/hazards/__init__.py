"""The calendar's tab of secret hazards."""
