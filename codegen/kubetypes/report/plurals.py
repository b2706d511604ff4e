"""A number with its noun, for messages."""


def counted(number: int, singular: str, plural: str = "") -> str:
    """`1 file` or `1,200 files`. Give `plural` where adding an s is wrong."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
