"""Short descriptions in our own words, for the scheduling types and the selectors.

They stand in for upstream's, which the embedded lock does not hold. They are added as
docstrings are written, so neither the binder nor a lock ever sees them.
"""

import json
from pathlib import Path

from ..graph import Field, Struct

OWN_DESCRIPTIONS = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def class_description(struct: Struct) -> str:
    if text := struct.description.strip():
        return text
    return str(OWN_DESCRIPTIONS.get(struct.id, {}).get("about", ""))


def field_description(owner: Struct, field: Field) -> str:
    """Empty for a description that only repeats the field's name."""
    if text := field.description.strip():
        return "" if text.rstrip(".").lower() == field.wire.lower() else text
    own = OWN_DESCRIPTIONS.get(owner.id)
    return str(own["fields"].get(field.wire, "")) if own else ""
