"""`--templates`"""

import pytest

from tests.support.generating import REPO, generate, module_of, refuse, tree
from tests.support.schemas import STRING, crd, obj
from tests.support.targets import TARGETS, assert_passes

WIDGET = crd(obj({"size": STRING}))
EXTENDS = '{% extends "kubetypes/module.py.j2" %}\n'
METHOD = (
    "{% block methods %}\n    def n(self): return '{{ class.name }}'\n{% endblock %}\n"
)


def with_templates(folder, files):
    for name, text in files.items():
        path = folder / "templates" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return ["--templates", folder / "templates"]


def widgets(folder, options):
    return module_of(generate(folder, WIDGET, options=options), "example_com.v1")


def test_the_example(tmp_path):
    module = widgets(tmp_path, ["--templates", REPO / "examples/templates"])
    assert module.Widget.from_dict({"metadata": {"name": "a"}}).ref() == "widget/a"
    assert not hasattr(module.WidgetSpec, "ref")
    assert_passes("black", "--check", "models", cwd=tmp_path)
    assert_passes("mypy", "--strict", "models/example_com/v1.py", cwd=tmp_path)


@pytest.mark.parametrize(
    "files",
    [
        {"module.py.j2": EXTENDS + METHOD},
        {"module.py.j2": METHOD},
        {"module.py.j2": "\ufeff" + (EXTENDS + METHOD).replace("\n", "\r\n")},
        {"module.py.j2": '{% extends "a/b.j2" %}', "a/b.j2": EXTENDS + METHOD},
        {"module.py.j2": METHOD, "README.md": "", ".module.py.j2.swp": b"\xff"},
    ],
    ids=["extends", "blocks alone", "BOM and CRLF", "two levels", "other files"],
)
def test_one_block_is_overridden(tmp_path, files):
    module = widgets(tmp_path, with_templates(tmp_path, files))
    assert module.WidgetSpec(size="1").n() == "WidgetSpec"
    text = (tmp_path / "models/example_com/v1.py").read_bytes()
    assert b'\n\n    def n(self):\n        return "Widget"\n' in text


def test_extending_every_block_with_itself_changes_nothing(tmp_path):
    blocks = "".join(
        f"{{% block {name} %}}{{{{ super() }}}}{{% endblock %}}"
        for name in ("imports", "class", "fields", "accessors", "methods")
    )
    widgets(tmp_path / "a", with_templates(tmp_path, {"module.py.j2": blocks}))
    widgets(tmp_path / "b", [])
    ours, theirs = (tree(tmp_path / name / "models/meta") for name in "ab")
    assert ours == theirs


def test_a_whole_template_is_replaced_and_an_edit_is_noticed(tmp_path):
    for value in "ab":
        options = with_templates(tmp_path, {"group.py.j2": f"{value}='{{{{group}}}}'"})
        widgets(tmp_path, options)
        text = (tmp_path / "models/meta/__init__.py").read_text()
        assert text == f'# fmt: off\n{value} = "meta"\n'


def test_a_kinds_template_needs_only_its_documented_context(tmp_path):
    text = """{{ header }}
KINDS = { {% for kind, versions in kinds.items() %}{{ kind }}: {
{% for version, class in versions.items() %}{{ version }}: {{ class }},{% endfor %}
},{% endfor %} }"""
    options = with_templates(tmp_path, {"kinds.py.j2": text})
    models = generate(tmp_path, WIDGET, options=options)
    widget = models.kind_class("example.com/v1", "Widget")
    assert models.validate(widget.from_dict({"metadata": {"name": "a"}})) == []


def block(body):
    return f"{EXTENDS}{{% block methods %}}\n{body}\n{{% endblock %}}"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("module.py.j2", block("{% if %}"), "module.py.j2, line 3: Expected an"),
        ("module.py.j2", block("{{ 1 | nope }}"), "line 3: No filter named 'nope'"),
        ("module.py.j2", block("{{ klass }}"), "line 3: 'klass' is undefined"),
        ("module.py.j2", block("{{ class.nmae }}"), "has no attribute 'nmae'"),
        ("module.py.j2", block("{{ 1 // 0 }}"), "line 3: ZeroDivisionError"),
        ("module.py.j2", block("    def (:"), "example_com/v1.py invalid Python"),
        ("module.py.j2", block("    return 1"), "'return' outside function"),
        ("module.py.j2", block("\0"), "invalid Python"),
        ("module.py.j2", block("{% include 'x.j2' %}"), "line 3: no template x.j2"),
        ("module.py.j2", METHOD.replace("methods", "method"), "did you mean methods?"),
        ("module.py.j2", EXTENDS + "x = 1", "text outside a block"),
        ("module.py.j2", EXTENDS.replace("kubetypes/", ""), "kubetypes/module.py.j2"),
        ("module.py.j2", EXTENDS.replace("module", "modul"), "did you mean kubetypes/"),
        ("module.py.j2", b"\xff\xfe", "UTF-8"),
        ("modul.py.j2", METHOD, "did you mean module.py.j2?"),
        ("module.py", METHOD, "did you mean module.py.j2?"),
        ("notes.txt", "", "holds no template"),
    ],
)
def test_a_mistake_is_one_message_and_writes_nothing(tmp_path, name, text, expected):
    widgets(tmp_path, [])
    before = tree(tmp_path / "models")
    options = with_templates(tmp_path, {name: text})
    source, output = tmp_path / "crds.yaml", tmp_path / "models"
    message = refuse("generate", source, "-o", output, "--include=Widget", *options)
    assert expected in message
    assert str(tmp_path / "templates") in message
    assert message.count("\n") == 1
    assert tree(output) == before


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "option", [("--templates", REPO / "examples/templates"), ("--json", "orjson")]
)
def test_other_targets_refuse_what_they_would_ignore(tmp_path, target, option):
    message = refuse("generate", "-o", tmp_path / "m", "--target", target, *option)
    assert option[0] in message
    assert not (tmp_path / "m").exists()
