"""Building and keeping a gang."""
