"""What the API server knows of a type, and does to a value before it stores it."""
