"""Bringing gangs in from other tools, and taking a campaign out."""
