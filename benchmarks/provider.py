"""Made-up CRDs like a Crossplane provider's: many kinds, each with its own fields."""

import random
from pathlib import Path
from typing import Any

import yaml

from tests.support.inlining import copy_of
from tests.support.schemas import INTEGER, STRING, array, crd, obj

_KINDS_A_GROUP = 10
_WORDS = """
    access account backup bucket cache cluster domain engine filter gateway health
    image key lease limit network origin policy queue region role route rule source
    storage stream subnet target token version volume window zone
""".split()  # noqa: SIM905


def write_provider(folder: Path, count: int) -> None:
    folder.mkdir()
    draw = random.Random(count)
    for number in range(count):
        parameters = _object(draw, depth=3)
        spec = obj({"forProvider": parameters, "initProvider": parameters})
        group = f"service{number // _KINDS_A_GROUP}.cloud.example.com"
        definition = crd(spec, f"Thing{number}", group)
        root = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        root["properties"]["status"] = obj(
            {
                "atProvider": _object(draw, depth=2),
                "conditions": array(copy_of("meta.v1.Condition")),
            }
        )
        text = yaml.dump(definition, Dumper=_WithoutAliases)
        (folder / f"{number}.yaml").write_text(text)


class _WithoutAliases(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _object(draw: random.Random, depth: int) -> dict[str, Any]:
    properties = {}
    for index in range(12):
        name = draw.choice(_WORDS) + draw.choice(_WORDS).capitalize()
        nested = depth > 1 and index < 2
        schema = (
            array(_object(draw, depth - 1))
            if nested
            else draw.choice([STRING, INTEGER])
        )
        properties[name] = {
            **schema,
            "description": " ".join(draw.choices(_WORDS, k=20)),
        }
    return obj(properties)
