"""The top layer: the base classes, their state, and reading and writing them."""
