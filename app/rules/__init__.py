"""What the book says: pack schema, loading and dice."""
