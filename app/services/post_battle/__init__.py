"""What follows a battle: effects and tables, and the sequence that is built from them."""
