"""Describes graphs to people.

`compare` finds the changes between two graphs, and `formats` prints them.
`touched_manifests` finds where they bear on manifests, and `verdicts` prints what
`validate` found. `lookup` finds the part of a graph that a user names, for
`explanation` and `diagram`.
"""


def counted(number: int, singular: str, plural: str = "") -> str:
    """`1 file` or `1,200 files`. Give `plural` where adding an s is wrong."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
