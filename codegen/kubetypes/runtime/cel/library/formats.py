"""`format.dns1123Label().validate(name)` and the like."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ...server import names
from ...validate.formats import format_test
from ..cost import traverse
from ..functions import function
from ..values import NONE, Optional, some

_PREFIXED = {
    "dns1123Label": names.DNS_LABEL,
    "dns1123Subdomain": names.DNS_SUBDOMAIN,
    "dns1035Label": names.DNS_1035_LABEL,
}
_FORMS = {
    **_PREFIXED,
    **{f"{name}Prefix": names.as_prefix(form) for name, form in _PREFIXED.items()},
    "qualifiedName": names.QUALIFIED_NAME,
    "labelValue": names.LABEL_VALUE,
    **{
        name: names.NameForm(test, f"must have the format {name}")
        for name in ("uri", "uuid", "byte", "date", "datetime")
        if (test := format_test(name))
    },
}


@dataclass(frozen=True)
class Format:
    name: str


for name in _FORMS:
    function(f"format.{name}()")(partial(Format, name))


@function("format.named(string)")
def named(name: str) -> Optional:
    return some(Format(name)) if name in _FORMS else NONE


@function("<format>.validate(string)")
def validate(given: Format, text: str) -> Optional:
    """What is wrong with the text, if anything."""
    traverse(len(text))
    form = _FORMS[given.name]
    return NONE if form.test(text) else some([form.message])
