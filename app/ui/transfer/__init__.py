"""Bringing a gang in, and taking things out."""
