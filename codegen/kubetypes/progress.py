"""How a stage says what it is doing, without knowing who listens."""

from collections.abc import Callable

Progress = Callable[[str], None]
