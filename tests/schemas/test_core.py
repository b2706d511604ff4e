"""`--core`: generating packages on one core."""

import shutil
from pathlib import Path

import pytest

from kubetypes import __version__
from tests.support.generating import refuse, run, succeed, tree, write_yaml
from tests.support.schemas import STRING, array, crd, obj
from tests.support.shared_core import CORE_KINDS, python, widget
from tests.support.targets import TARGETS

_CORE, _META = "io.k8s.api.core.v1", "io.k8s.apimachinery.pkg.apis.meta.v1"
CONFIG = """
format = 1
descriptions = false

[sources.shop]
version = "1"
from = "shop-{version}.yaml"

[packages.app]
output = "src/app"
core = "base"

[packages.base]
output = "src/base"
sources = []
include = ["PodList"]
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for version in 1, 2:
        write_yaml(tmp_path / f"shop-{version}.yaml", widget(version))


def on_core(core="base", output="app"):
    return "generate", "shop-1.yaml", "-o", output, "--core", core


def with_old_release(config):
    """The core's release is a small one, with no `tolerationSeconds`."""
    toleration = obj(dict.fromkeys(("effect", "key", "operator", "value"), STRING))
    spec = obj({"tolerations": array({"$ref": f"#/definitions/{_CORE}.Toleration"})})
    pod = obj(
        {
            "apiVersion": STRING,
            "kind": STRING,
            "metadata": {"$ref": f"#/definitions/{_META}.ObjectMeta"},
            "spec": {"$ref": f"#/definitions/{_CORE}.PodSpec"},
        }
    )
    pod["x-kubernetes-group-version-kind"] = [
        {"group": "", "version": "v1", "kind": "Pod"}
    ]
    definitions = {
        f"{_CORE}.Toleration": toleration,
        f"{_CORE}.PodSpec": spec,
        f"{_CORE}.Pod": pod,
        f"{_META}.ObjectMeta": obj({"name": STRING}),
        f"{_META}.ListMeta": obj({"continue": STRING}),
    }
    write_yaml(Path("old.yaml"), {"swagger": "2.0", "definitions": definitions})
    return config.replace('include = ["PodList"]', 'kubernetes = "old.yaml"')


def test_a_dependent_holds_only_its_sources_modules():
    succeed("generate", "-o", "base", *CORE_KINDS)
    assert "2 kinds, 3 classes" in succeed(*on_core())
    folders = {path.partition("/")[0] for path in tree(Path("app")) if "/" in path}
    assert folders == {"example_com", "_cel"}
    assert "up to date" in succeed(*on_core(), "--check")


def test_one_config_generates_checks_bumps_and_explains_both():
    Path("kubetypes.toml").write_text(CONFIG)
    assert "src/app" in succeed("generate")
    assert succeed("generate", "--check").count("up to date") == 2
    assert "up to date" in succeed("generate", "--check", "--package=app")
    assert "core.v1.Toleration" in succeed("explain", "Widget.spec.tolerations")

    shutil.copy("specs/app.lock", "old.lock")
    core = tree(Path("src/base"))
    assert "Widget.spec.color" in run("bump", "shop", "2").output
    assert "Widget.spec.color" in run("diff", "old.lock", "src/app").output
    assert tree(Path("src/base")) == core
    assert succeed("generate", "--check").count("up to date") == 2


@pytest.mark.upstream
def test_a_dependent_follows_its_core_to_another_release():
    Path("kubetypes.toml").write_text(CONFIG)
    succeed("generate")
    run("bump", "kubernetes", "1.30.0", "--package=base")
    assert "Kubernetes 1.30.0" in Path("src/app/__init__.py").read_text()
    assert "up to date" in succeed("generate", "--check", "--package=app")


@pytest.mark.parametrize(
    ("folder", "name", "import_path"),
    [
        ("out/base", "base", "base"),
        ("out/vendor/base", "vendor.base", "vendor.base"),
        ("elsewhere/base", "elsewhere/base", "base"),
        ("site/base", "base", "base"),
    ],
)
def test_the_core_is_found(folder, name, import_path, monkeypatch):
    monkeypatch.syspath_prepend("site")
    succeed("generate", "-o", folder, *CORE_KINDS)
    succeed(*on_core(name, "out/app"))
    module = Path("out/app/example_com/v1.py").read_text()
    assert f"from {import_path}.core import v1" in module


def test_installed_packages_need_no_locks():
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(*on_core())
    Path("base/kubetypes.lock").unlink()
    assert "up to date" in succeed(*on_core(), "--check")
    Path("app/kubetypes.lock").unlink()
    assert "core.v1.Toleration" in succeed("explain", "Widget.spec", "--from=app")


@pytest.mark.parametrize("target", TARGETS)
def test_other_targets_share_a_core(target):
    succeed("generate", "-o", "base", *CORE_KINDS, "--target", target)
    succeed(*on_core(), "--target", target)
    script = """
        import typing
        from app.example_com.v1 import WidgetSpec
        print(typing.get_type_hints(WidgetSpec)["tolerations"])
    """
    assert "list[base.core.v1.Toleration]" in python(script)


def test_msgspec_drops_no_field_that_the_cores_class_lacks():
    newer = widget(1)
    schema = newer["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    copy = schema["properties"]["spec"]["properties"]["tolerations"]
    copy["items"] = obj(copy["items"]["properties"] | {"later": STRING})
    write_yaml(Path("shop-1.yaml"), newer)
    bind = '[bind]\n"Widget.spec.tolerations[]" = "core.v1.Toleration"\n'
    Path("bind.toml").write_text(bind)
    succeed("generate", "-o", "base", *CORE_KINDS, "--target=msgspec")
    succeed(*on_core(), "--target=msgspec", "--config=bind.toml")
    script = """
        import msgspec
        from app.example_com.v1 import WidgetSpec
        spec = msgspec.convert({"tolerations": [{"later": "a"}]}, WidgetSpec)
        print(msgspec.to_builtins(spec))
    """
    assert python(script) == "{'tolerations': [{'later': 'a'}]}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (on_core("missing"), "generate it first"),
        (on_core("no-name"), "is no import path"),
        (on_core("base", "base"), "cannot be its own core"),
        (on_core("app", "third"), "has a core itself; name that one, base"),
        ((*on_core(), "--target=msgspec"), "give both packages one target"),
        ((*on_core(), "--json=orjson"), "choose --json orjson for the core"),
        ((*on_core(), "--kubernetes=1.30.0"), "decides the release"),
        (("generate", "-o", "third", "--core=base"), "would be empty"),
    ],
)
def test_a_mismatch_is_refused(arguments, message):
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(*on_core())
    assert message in refuse(*arguments)


def test_a_core_that_lacks_a_class_is_refused():
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(*on_core())
    succeed("generate", "-o", "base", "--include=SecretList")
    assert "the core base lacks core.v1.Toleration;" in refuse(*on_core())
    assert "its core base lacks core.v1.Toleration;" in python("import app", fails=True)


@pytest.mark.parametrize("is_older_than_cores", [False, True])
def test_a_core_of_another_version_is_refused(is_older_than_cores):
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(*on_core())
    about = Path("base/_about.py")
    about.write_text(about.read_text().replace(__version__, "0.0.1"))
    if is_older_than_cores:
        about.unlink()
    for message in refuse(*on_core()), python("import app", fails=True):
        assert "generate both packages with one version" in message


def test_a_core_that_is_not_installed_is_named():
    succeed("generate", "-o", "base", *CORE_KINDS)
    succeed(*on_core())
    shutil.rmtree("base")
    assert "its core base cannot be imported" in python("import app", fails=True)


def test_a_nested_core_may_go_by_its_name_in_the_config():
    Path("kubetypes.toml").write_text(CONFIG.replace("src/", "shop/"))
    Path("shop").mkdir()
    Path("shop/__init__.py").touch()
    succeed("generate")
    script = "import shop.app; print(shop.app.kind_class('v1', 'Pod'))"
    assert "shop.base.core.v1.Pod" in python(script)


@pytest.mark.parametrize("choice", ["--from=src/app", "--package=app"])
def test_commands_find_the_cores_kinds_through_a_dependent(choice):
    Path("kubetypes.toml").write_text(with_old_release(CONFIG))
    succeed("generate")
    assert "core.v1.PodSpec" in succeed("explain", "Pod.spec", choice)
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spek": {}}
    write_yaml(Path("pod.yaml"), pod)
    assert "did you mean 'spec'" in run("validate", "pod.yaml", choice).output


@pytest.mark.parametrize("is_generated", [False, True])
def test_commands_take_a_dependents_types_from_its_core(is_generated):
    Path("kubetypes.toml").write_text(with_old_release(CONFIG))
    write_yaml(Path("shop-1.yaml"), crd({"$ref": "core.v1.Toleration"}))
    if is_generated:
        succeed("generate")
    for command in ["crd"], ["explain", "Widget.spec"]:
        printed = succeed(*command, "--package=app")
        assert "effect" in printed
        assert "tolerationSeconds" not in printed


def test_convert_finds_a_core_that_only_the_config_knows():
    Path("kubetypes.toml").write_text(CONFIG.replace("src/base", "libs/src/base"))
    succeed("generate")
    identity = {"apiVersion": "example.com/v1", "kind": "Widget"}
    write_yaml(Path("a.yaml"), identity | {"spec": {"tolerations": [{"key": "a"}]}})
    assert "from base.core" in succeed("convert", "a.yaml", "--from=src/app")
