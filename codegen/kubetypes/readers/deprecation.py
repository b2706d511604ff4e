"""Whether a description says that what it describes is deprecated.

Many only mention something else that is: one value, another field, an annotation.
"""

import re
from functools import cache

_BULLET = re.compile(r"(?:^[ \t]*[-*] | \* \w+: ).*", re.MULTILINE)
_CAPITALISED_LINE = re.compile(r"\n(?=[A-Z][A-Za-z]+ is )")
_SENTENCE_START = r"(?:^|[.!?] |\n ?)[(\[*_+@/]{0,3}"
_LABEL = re.compile(
    rf"""
    \b(?:Deprecated|DEPRECATED)\**:
    | ^\W{{0,3}}deprecated(?:$|\s?[^\w\s]|\s(?:in|since|use|please)\b)
    | ^[^.,:(]{{1,100}}\((?i:deprecated)\b[^()]{{0,100}}\)\.?$
    | {_SENTENCE_START.replace(" ", "[ ]")}(?:
        DEPRECATED\b
        | Deprecated(?:$|\n|\s?[^\w\s]|\s[A-Z][a-z]+\s|\s(?:
            after|and|as|because|but|by|field|for|from|in|please|see|since|use|with
        )\b)
    )""",
    re.VERBOSE,
)
_NOUN = "(?:field|property|option|setting|parameter|flag|attribute|api|type|resource)"
_IS_DEPRECATED = (
    r"(?:is|are|was|has been|have been) (?:now |currently |being |considered )?"
    r"[*_]*(?:deprecated\b|(?:a|the) deprecated (?:alias|field))"
)
_OF_THIS = re.compile(
    rf"\bthis {_NOUN} {_IS_DEPRECATED}"
    rf"|\b(?:this {_NOUN}|the field) is [^.]{{0,80}} and (?:now )?{_IS_DEPRECATED}"
    rf"|(?:^|[.:] )(?:this|the field) {_IS_DEPRECATED}"
)
_OF_A_NAME = re.compile(
    rf"(?:^|[.:;,] )(?:the )?(?:{_NOUN} )?[`'\"]?([\w-]+)[`'\"]? (?:{_NOUN} )?"
    rf"(?:on the \w+ )?(?:{_IS_DEPRECATED}|deprecated:)"
)


@cache
def says_deprecated(description: str, name: str) -> bool:
    """`name` is that of the field or the kind."""
    if "eprecated" not in description and "EPRECATED" not in description:
        return False
    name = name.lower()
    # Bullet points describe single values, not the field.
    lines = (
        " ".join(line.split()) for line in _BULLET.sub("", description).split("\n")
    )
    text = "\n".join(lines).strip()
    if name != "deprecated" and _LABEL.search(text):
        return True
    text = " ".join(_CAPITALISED_LINE.sub(". ", text).lower().split())
    return (
        bool(_OF_THIS.search(text))
        or name in _OF_A_NAME.findall(text)
        or text.startswith(f"deprecated{name} ")  # The field's name in Go.
    )
