"""Fighters and vehicles as painted cards."""
