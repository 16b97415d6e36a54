"""The one wizard that draws every procedure."""
