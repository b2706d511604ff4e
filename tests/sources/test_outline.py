import json

import yaml
from hypothesis import given
from hypothesis import strategies as st

from kubetypes.sources.outline import outlines_of

VALUES = st.recursive(
    st.sampled_from(["a", "two\nlines", '"{[', 1, None]),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@given(
    VALUES, VALUES, st.sampled_from([yaml.safe_dump, lambda v: json.dumps(v, indent=1)])
)
def test_a_key_is_found_on_its_line(before, after, dump):
    text = dump({"a": before, "b": [before, {"a": after, "marked": after}]})
    (outline,) = outlines_of(text, 1)
    line = outline.nearest(("b", 1, "marked", "missing")).line
    assert "marked" in text.splitlines()[line - 1]


def test_keys_are_named_as_kubectl_names_them():
    (outline,) = outlines_of("# A comment.\nyes: a\n0x10: b\n'no': c\n", 10)
    lines = {key: part.line for key, part in outline.parts.items()}
    assert lines == {"true": 11, "16": 12, "no": 13}


def test_an_alias_leads_to_its_anchor():
    (outline,) = outlines_of("a: &a\n  x: 1\nb: *a\nc:\n  <<: [*a]\n", 1)
    assert [outline.nearest(steps).line for steps in ("b", "bx", "cx")] == [3, 2, 2]


@given(
    st.lists(VALUES, min_size=1, max_size=3),
    st.sampled_from(
        [
            lambda v: yaml.safe_dump(v, allow_unicode=True),
            lambda v: yaml.safe_dump(v).replace("\n", "\r\n"),
            lambda v: yaml.safe_dump(v, default_flow_style=True, width=20),
            lambda v: json.dumps(v, indent="\t", ensure_ascii=False),
        ]
    ),
)
def test_the_items_of_a_list_are_outlined_only_when_asked_for(values, dump):
    wide = "é\N{GRINNING FACE}" * 9
    items = [{wide: value, "b": {f"mark{n}": 1}} for n, value in enumerate(values)]
    text = dump({"items": items, "last": 1})
    (outline,) = outlines_of(text, 1)
    assert not any(item.parts for item in outline.parts["items"].parts.values())
    lines = text.splitlines()
    for n in reversed(range(len(items))):
        line = outline.nearest(("items", n, "b", f"mark{n}")).line
        assert f"mark{n}" in lines[line - 1]
    assert "last" in lines[outline.nearest(("last",)).line - 1]
