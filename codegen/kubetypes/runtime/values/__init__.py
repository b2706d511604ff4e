"""The bottom layer: JSON values, with their schemas, scalars and text forms."""
