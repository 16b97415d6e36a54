"""Looking rules up, and changing them with house rules."""
