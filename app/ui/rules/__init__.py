"""The Rules screen: looking rules up, and making house rules."""
