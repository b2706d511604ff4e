"""Names that would suit an inline class, the shortest first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from ..graph import Struct
from ..graph.description_fingerprints import declared_type_name
from ..graph.paths import is_item, keys_of
from ..graph.words import pascal_words, singular

LONGEST = 60
Words = tuple[str, ...]

_LAST_RESORTS = ("Config", "Settings", "Details")
_JOINING_WORDS = ("And", "Or", "Of", "To", "For", "With")
_ITEM_KEY = re.compile(r"([^.]+?)(?:\[\]|\{\})")


def name_ideas(uses: Sequence[Struct]) -> list[str]:
    """`uses` are the structs that share the class, the most prominent first."""
    paths = [_steps(struct) for struct in uses]
    if paths[0][1:] in ([("Spec",)], [("Status",)]):
        # It is above all a kind's spec or status, wherever else it appears.
        paths = [path for path in paths if path[1:] == paths[0][1:]]
    kind = _common_ending([path[0] for path in paths]) or _vendor(uses[0].home)
    parent = _common_ending([path[-2] for path in paths]) or kind
    leaf = _common_ending([path[-1] for path in paths])
    if not leaf and parent != kind and singular(parent[-1]) != parent[-1]:
        # Its uses have nothing in common but a parent, such as `probes`.
        parent, leaf = kind, (*parent[:-1], singular(parent[-1]))
    leaf = leaf or _commonest(paths)

    ideas = []
    if declared := _declared(uses):
        ideas += [declared, _join(kind, declared)]
    if uses[0].name:  # It resembles this built-in type.
        ideas += [_join(kind, pascal_words(uses[0].name))]
    if len(leaf) > 1:
        ideas.append(leaf)
    if parent == ("Status",):
        ideas.append(_join(kind, _join(leaf, parent)))
    else:
        ideas.append(_join(parent, leaf))
    ideas += [
        _join(kind, leaf),
        _join(kind, _join(parent, leaf)),
        *_from_path(paths[0]),
    ]
    ideas += [(*ideas[0], noun) for noun in _LAST_RESORTS]
    names = [_spell(words) for words in ideas]
    return list(dict.fromkeys(name for name in names if len(name) <= LONGEST)) or [
        _spell(leaf)[:LONGEST]
    ]


def tagged(name: str, struct: Struct) -> str:
    """For when every idea is taken: letters that depend only on the path."""
    letters = "".join(
        chr(97 + byte % 26) for byte in crc32(ascii(struct.origin).encode()).to_bytes(4)
    )
    return f"{name[: LONGEST - 5]}_{letters}"


def class_name(text: str) -> str:
    """A kind keeps its own spelling wherever Python allows."""
    is_valid = text.isascii() and text.isidentifier() and text[0].isupper()
    return text if is_valid else _spell(pascal_words(text))


def _spell(words: Words) -> str:
    name = "".join(words)
    # A field's name never starts with a capital, so none can hide this one.
    return name if name[0].isupper() else f"Type{name}"


def _steps(struct: Struct) -> list[Words]:
    """The words of each key, a list's in the singular, less a kind's `spec`."""
    keys = keys_of(struct.origin)
    plurals = {*_ITEM_KEY.findall(struct.origin)}
    steps = []
    for key in keys:
        *first, last = pascal_words(key)
        steps.append((*first, singular(last) if key in plurals else last))
    if len(keys) > 2 and keys[1] == "spec":
        del steps[1]
    return steps


def _declared(uses: Sequence[Struct]) -> Words:
    """A list's item carries its Go type's comment, which opens with the type's name."""
    names = (declared_type_name(use.description) for use in uses if is_item(use.origin))
    spellings = [pascal_words(name) for name in names if name]
    return (_common_ending(spellings) or spellings[0]) if spellings else ()


def _from_path(steps: list[Words]) -> Iterator[Words]:
    """Ever more of the path; then, as that grows too long, single steps of it."""
    kind, *middle, leaf = steps
    words = leaf
    for step in reversed(middle):
        words = _join(step, words)
        yield words
        yield _join(kind, words)
    for step in middle:
        yield _join(step, leaf)
        yield _join(kind, _join(step, leaf))


def _join(first: Words, second: Words) -> Words:
    """Says shared words once: `Backup` and `BackupStatus` give `BackupStatus`."""
    for size in range(min(len(first), len(second)), 0, -1):
        if first[-size:] == second[:size]:
            return first + second[size:]
    return first + second


def _common_ending(options: Sequence[Words]) -> Words:
    shortest = min(options, key=len)
    for start in range(len(shortest)):
        ending = shortest[start:]
        if ending[0] not in _JOINING_WORDS and all(
            words[-len(ending) :] == ending for words in options
        ):
            return ending
    return ()


def _commonest(paths: Sequence[list[Words]]) -> Words:
    return Counter(path[-1] for path in paths).most_common(1)[0][0]


def _vendor(home: str) -> Words:
    """`Cnpg` for `postgresql.cnpg.io`, for a class that several kinds share."""
    labels = home.rpartition("/")[0].split(".")
    # Under k8s.io and x-k8s.io, the project's name comes first.
    is_community = len(labels) < 2 or labels[-2].endswith("k8s")
    return pascal_words(labels[0 if is_community else -2])
