"""`--line-length` and `--json`"""

import black
import pytest

from tests.support.generating import generate, tree
from tests.support.schemas import STRING, array, crd, obj
from tests.support.targets import TARGETS

LONG = "aVeryLongPropertyName" * 2
WIDGET = crd(
    obj(
        {
            LONG: array(obj({f"{LONG}IPs": STRING}), description="Some words. " * 30),
            "mode": STRING | {"enum": [f"{LONG}{n}" for n in range(3)]},
            "odd": obj({f"{LONG}-{LONG}-{LONG}": STRING}),
        }
    ),
    group=f"{LONG.lower()}.example.com",
)


@pytest.mark.parametrize("target", ["dataclass", *TARGETS])
@pytest.mark.parametrize("width", [60, 120, 1000])
def test_classes_are_laid_out_as_black_would(tmp_path, target, width):
    generate(tmp_path, WIDGET, options=["--target", target, "--line-length", width])
    sources = [t.decode() for p, t in tree(tmp_path).items() if p.endswith("/v1.py")]
    assert sources
    for text in (source.replace("# fmt: off\n", "") for source in sources):
        assert black.format_str(text, mode=black.Mode(line_length=width)) == text


def test_orjson_reads_and_writes(tmp_path):
    package = generate(tmp_path, crd(obj({"a": STRING})), options=["--json", "orjson"])
    text = '{"apiVersion":"example.com/v1","kind":"Widget","spec":{"a":"é","b":[1.5]}}'
    assert package.from_json(text).to_json() == text
    with pytest.raises(package.DecodeError):
        package.from_json("{")
