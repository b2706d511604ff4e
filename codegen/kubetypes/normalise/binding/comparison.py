"""How a struct, with everything in it, compares with a built-in type."""

from dataclasses import dataclass

SMALL = 4
"""Up to this many values, an equal shape may well be chance."""
LARGE = 20


@dataclass(slots=True)
class Comparison:
    """Counts over a struct and everything in it."""

    added: str = ""
    """The path of a field that the built-in type has in no release."""
    conflict: str = ""
    """The path of a field whose type differs."""
    looser: str = ""
    """The path of a field that allows more than the original's: any value, or any text
    for a time. Generators do that to true copies, so a large shape may have some."""
    misfits: int = 0
    leaves: int = 0
    """Values of the same name and type."""
    rare: int = 0
    """Compound names and quantities, which few other types have."""
    borrowed_leaves: int = 0
    borrowed_rare: int = 0
    """The share of those two that lies in nested core types, which anybody may hold."""
    missing: int = 0
    gaps: int = 0
    """Missing fields as old as one that is there, so that no release lacked them."""
    stricter: int = 0
    """Fields that only the copy requires."""
    is_whole: bool = False
    """Whether the struct itself, whatever is in it, has each of the type's fields."""
    own_gaps: int = 0
    """The gaps in the struct itself."""

    @property
    def fits(self) -> bool:
        return not (self.added or self.mismatch)

    @property
    def mismatch(self) -> str:
        return self.conflict or (self.looser if self.leaves < LARGE else "")

    @property
    def is_near(self) -> bool:
        """A few plain words, such as key and name, are a part of too many things."""
        is_plain_part = self.leaves < SMALL and not (self.is_whole or self.rare)
        return SMALL * self.misfits <= self.leaves and not is_plain_part

    @property
    def is_plain_by_itself(self) -> bool:
        """`{name, selector}` is, however much the selector holds."""
        is_small = self.leaves - self.borrowed_leaves <= SMALL
        return is_small and self.rare == self.borrowed_rare

    def lacks(self, path: str) -> None:
        self.added = self.added or path
        self.misfits += 1

    def differs(self, path: str) -> None:
        self.conflict = self.conflict or path
        self.misfits += 1

    def add(self, inner: "Comparison", *, is_borrowed: bool) -> None:
        self.added = self.added or inner.added
        self.conflict = self.conflict or inner.conflict
        self.looser = self.looser or inner.looser
        self.misfits += inner.misfits
        self.leaves += inner.leaves
        self.rare += inner.rare
        self.borrowed_leaves += inner.leaves if is_borrowed else inner.borrowed_leaves
        self.borrowed_rare += inner.rare if is_borrowed else inner.borrowed_rare
        self.missing += inner.missing
        self.gaps += inner.gaps
        self.stricter += inner.stricter
