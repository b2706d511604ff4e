"""A class's schema as standard JSON Schema, for editors and other validators."""
