"""Procedures: generator functions that ask for dice and decisions, and return changes."""
