"""`--line-length` and `--json`"""

import black
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.render.black_format import format_statement
from kubetypes.render.targets.layout import fit
from tests.support.generating import generate, module_of, tree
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
def test_black_leaves_every_file_alone(tmp_path, target, width):
    generate(tmp_path, WIDGET, options=["--target", target, "--line-length", width])
    sources = [t.decode() for p, t in tree(tmp_path).items() if p.endswith(".py")]
    assert sources
    for text in sources:
        assert black.format_str(text, mode=black.Mode(line_length=width)) == text


@settings(max_examples=300)
@given(
    st.sampled_from(
        [
            "{}: {} | None = None",
            "{}: list[{}] | None | UnsetType = UNSET",
            '{0}: {1} | None | UnsetType = field(name="{0}", default=UNSET)',
            '{0}: Annotated[{1} | None, Field(alias="{0}")] = None',
            "{}: NotRequired[{} | None]",
            '{}: NotRequired["list[{}]"]',
            '{}: "list[{}]"',
            "{}: list[{}]",
            "{}: {}",
            "{}: {} | None",
        ]
    ),
    st.integers(1, 70),
    st.integers(1, 70),
    st.integers(60, 110),
)
def test_long_fields_break_as_black_breaks_them(form, name, type_, width):
    line = "    " + form.format("n" * name, "T" * type_)
    assert fit(line, width) == format_statement(line, width)


def test_orjson_reads_and_writes(tmp_path):
    package = generate(tmp_path, crd(obj({"a": STRING})), options=["--json", "orjson"])
    text = '{"apiVersion":"example.com/v1","kind":"Widget","spec":{"a":"é","b":[1.5]}}'
    assert package.from_json(text).to_json() == text
    assert module_of(package, "_runtime.values.json_library").orjson
    with pytest.raises(package.DecodeError):
        package.from_json("{")
