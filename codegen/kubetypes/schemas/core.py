"""A core: the package from which others import Kubernetes' types and the runtime."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .. import __version__
from ..config.package import Package
from ..errors import UserError
from ..graph import Graph, Struct, reachable, refs_in
from ..graph.go_facts import release_has, without_go_facts
from ..lock import SchemaSet, embedded_lock
from ..sources.source import KUBERNETES, kubernetes_source
from ..write import manifest
from .packages import read_about, stored_schemas

_ABOUT_NAMES = {"TARGET", "JSON", "CORE", "FEATURES", "CLASSES"}


class Core(NamedTuple):
    about: Mapping[str, str]
    """The constants of its `_about.py`."""
    lock: SchemaSet

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.about["FEATURES"].split())


def read_core(name: str, folder: Path) -> Core:
    if not (folder / "__init__.py").is_file():
        raise UserError(f"the core {name} is not yet in {folder}; generate it first")
    about = read_about(folder)
    if about.get("KUBETYPES") != __version__ or not about.keys() >= _ABOUT_NAMES:
        raise UserError(
            f"the core {name} ({folder}) came from another kubetypes version"
            f" ({about.get('KUBETYPES', 'unknown')}, not {__version__});"
            " generate both packages with one version"
        )
    if not (lock := stored_schemas(folder)):
        raise UserError(f"the core {folder} lacks {manifest.NAME}; generate it again")
    return Core(about, lock)


def refuse_mismatch(package: Package, core: Core) -> None:
    about, wanted = core.about, package.kubernetes
    release = core.lock.versions.get(KUBERNETES, "")
    lacking = [name for name in package.features or () if name not in core.features]
    if about["CORE"]:
        problem = f"has a core itself; name that one, {about['CORE']}"
    elif about["TARGET"] != package.target:
        problem = f"is for the {about['TARGET']} target; give both packages one target"
    elif package.json not in ("json", about["JSON"]):
        problem = f"has the runtime; choose --json {package.json} for the core"
    elif lacking and package.target == "dataclass":
        problem = (
            f"lacks features that it needs; add {','.join(lacking)} to the core's"
            " --features (`features` in a config), and generate the core again"
        )
    elif wanted and wanted.version != kubernetes_source(release).version:
        problem = (
            f"decides the release, which is {KUBERNETES} {release};"
            " drop --kubernetes (`kubernetes` in a config)"
        )
    else:
        return
    raise UserError(f"{package.output}: its core {package.core} {problem}")


def types_to_bind(core: SchemaSet) -> Graph:
    """The core's built-in types, and those of its release that `include` left out.

    A CRD's copy of a left-out type then binds too, and `refuse_lacking_classes` can
    name it. Otherwise it would silently get a class of its own.
    """
    embedded = embedded_lock().graph
    own = {
        id_: _as_evidence(
            without_go_facts(struct, core.server_release), embedded.get(id_)
        )
        for id_, struct in core.graph.items()
        if not struct.home
    }
    left_out = {id_ for id_ in embedded.keys() - own if _has(core.server_release, id_)}
    known = left_out | own.keys()
    for id_ in left_out:
        fields = (f for f in embedded[id_].fields if known.issuperset(refs_in(f.type)))
        own[id_] = embedded[id_]._replace(fields=tuple(fields))
    return dict(sorted(own.items()))


def reached_from_sources(graph: Graph) -> Graph:
    """A dependent's own types, and the core's that those need."""
    reached = reachable(graph, [id_ for id_, struct in graph.items() if struct.home])
    if not reached:
        raise UserError(
            "a package with a core holds only its sources' types, and this one would"
            " be empty; give it a source, and include some of its kinds"
        )
    return {id_: struct for id_, struct in graph.items() if id_ in reached}


def refuse_lacking_classes(name: str, core: Core, graph: Graph) -> None:
    needed = {id_ for id_, struct in graph.items() if not struct.home}
    if not (lacking := needed - {*core.about["CLASSES"].split()}):
        return
    # Including a class brings in those that it holds.
    held = {
        ref for id_ in lacking for f in graph[id_].fields for ref in refs_in(f.type)
    }
    names = sorted(lacking - held) or sorted(lacking)
    raise UserError(
        f"the core {name} lacks {', '.join(names)}; generate it again with"
        f" {'these' if names[1:] else 'this'} in its `include`, or with no `include`"
    )


def _has(release: str, id_: str) -> bool:
    if release == embedded_lock().release:
        return True
    return release_has(release, id_) if release else id_.startswith("meta.v1.")


def _as_evidence(struct: Struct, embedded: Struct | None) -> Struct:
    """With the embedded fingerprints, whether it came from a lock or a module."""
    marks = {f.wire: f.fingerprint for f in embedded.fields} if embedded else {}
    fields = (
        field._replace(description="", fingerprint=marks.get(field.wire, ""))
        for field in struct.fields
    )
    return struct._replace(
        fields=tuple(fields),
        description="",
        fingerprint=embedded.fingerprint if embedded else "",
    )
