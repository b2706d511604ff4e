"""The difference of two values, in each format that a PATCH request takes."""
