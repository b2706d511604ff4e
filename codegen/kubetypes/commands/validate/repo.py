"""Tells a repo's manifests from its other files, as kustomize and Helm would."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ...config.validate import Exclusion, ValidateSettings
from ...sources.files import CHART_FILE
from ...sources.manifests import (
    Manifest,
    identity_of,
    manifest_files,
    manifests_in,
    manifests_of_text,
)

_KUSTOMIZATION_FILES = "kustomization.yaml", "kustomization.yml", "Kustomization"
_KUSTOMIZE_GROUP = "kustomize.config.k8s.io"
_LOCAL_CONFIG = "config.kubernetes.io/local-config"

# The fields that name a file of data, in a kustomization and in a plugin's config.
_DATA_FIELDS = (
    *("replacements.path", "openapi.path", "configurations", "crds"),
    *("helmCharts.valuesFile", "helmCharts.additionalValuesFiles"),
    "helmChartInflationGenerator.values",
    *("configMapGenerator.files", "configMapGenerator.envs", "configMapGenerator.env"),
    *("secretGenerator.files", "secretGenerator.envs", "secretGenerator.env"),
)
_PLUGIN_DATA_FIELDS = (
    *("files", "envs", "env", "replacements.path"),
    *("valuesFile", "additionalValuesFiles", "targetFilePath"),
)
_WORKLOADS = "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"


class Repo(NamedTuple):
    manifests: list[Manifest]
    excluded: int
    """The number of files that a glob ruled out."""
    other_files: int
    """The number that hold no manifest."""
    dangling_links: list[Path]


def read_repo(paths: Sequence[str], settings: ValidateSettings) -> Repo:
    found, layout = manifest_files(paths), _Layout()
    for file in filter(None, found):
        layout.visit_folder_of(file)
    roots = [Path(path) for path in paths if os.path.isdir(path)]
    files = [f for f in found if not (f and _is_excluded(f, settings.exclude, roots))]
    # A link that is named as a PATH must lead somewhere, so it is left to fail.
    missing = (f for f in files if f and not os.path.exists(f))
    dangling = dict.fromkeys(f for f in missing if str(f) not in paths)
    wanted = [f for f in files if not (f and (f in dangling or layout.is_data(f)))]
    manifests, with_any = [], 0
    for path in wanted:
        in_file = [*manifests_in(path)]
        kept = [*layout.applied(path, in_file)]
        with_any += bool(kept or not in_file)
        manifests += kept
    others = len(files) - len(dangling) - with_any
    return Repo(manifests, len(found) - len(files), others, [*dangling])


def _is_excluded(
    file: Path, exclusions: Sequence[Exclusion], roots: list[Path]
) -> bool:
    """A glob may fit the file or a folder above it, and may start in any folder."""
    for text, base in exclusions:
        glob = PurePath(text).parts
        if os.path.isabs(text) or text.startswith(("./", "../")):
            glob = PurePath(os.path.relpath(base / text, base)).parts
        else:
            glob = "**", *glob
            if os.path.relpath(file, base).startswith(".."):
                # The folders above a repo that is elsewhere are no part of it.
                base = next((r / ".." for r in roots if r in file.parents), base)
        if _starts_with(PurePath(os.path.relpath(file, base)).parts, glob):
            return True
    return False


def _starts_with(parts: Sequence[str], glob: Sequence[str]) -> bool:
    """`**` stands for any number of folders."""
    ends = {0}
    for wanted in glob:
        if wanted == "**" and ends:
            ends = {*range(min(ends), len(parts) + 1)}
        else:
            ends = {n + 1 for n in ends - {len(parts)} if fnmatchcase(parts[n], wanted)}
    return bool(ends)


class _Layout:
    """What the kustomizations and charts in and above some folders say of each file.

    They are looked for on disk, as a pre-commit hook is given only the changed files.
    """

    def __init__(self) -> None:
        self._charts: dict[str, str] = {}
        """From each visited folder to that of its nearest chart, or else ""."""
        self._plugin_folders: set[tuple[str, str]] = set()
        self._real, self._absolute = cache(os.path.realpath), cache(os.path.abspath)
        # These hold real paths.
        self._resources: dict[str, dict[str, Any]] = {}
        """With the labels that their kustomization adds to selectors."""
        self._patches: dict[str, Any] = {}
        """With their `target`, if any."""
        self._plugins: set[str] = set()
        self._data: set[str] = set()

    def visit_folder_of(self, file: Path) -> None:
        self._visit(self._absolute(os.path.dirname(file)))

    def _visit(self, folder: str) -> None:
        if folder in self._charts:
            return
        self._charts[folder] = ""
        parent = os.path.dirname(folder)
        if parent != folder and not os.path.exists(os.path.join(folder, ".git")):
            self._visit(parent)
            self._charts[folder] = self._charts[parent]
        if os.path.isfile(os.path.join(folder, CHART_FILE)):
            self._charts[folder] = folder
        for kustomization in _kustomizations_in(folder):
            self._add_kustomization(folder, kustomization)

    def is_data(self, file: Path) -> bool:
        """Whether it need not be read. One that is also a resource or patch must be."""
        real = self._key(file)
        if real in self._resources or real in self._patches:
            return real in self._plugins
        if real in self._data or real in self._plugins:
            return True
        match self._path_in_chart(file):
            case ["templates", _, *_] | ["Chart.yaml" | "values.yaml"]:
                return True
        return False

    def applied(self, file: Path | None, found: list[Manifest]) -> Iterator[Manifest]:
        """The manifests of a file, without what never reaches a server."""
        real = self._key(file) if file else ""
        is_resource = real in self._resources
        is_of_helm = file and not is_resource and self._may_be_of_helm(file)
        for manifest in found:
            if _is_for_kustomize(manifest):
                continue
            if real in self._patches and not is_resource:
                if not isinstance(manifest.data, list):  # That is a JSON patch.
                    yield _as_patch(manifest, self._patches[real])
            elif not (is_of_helm and _is_helm_data(manifest)):
                yield _with_selector_labels(manifest, self._resources.get(real, {}))

    def _may_be_of_helm(self, file: Path) -> bool:
        """Values are often kept apart from their chart."""
        in_chart = self._path_in_chart(file)
        return (
            in_chart[0] != "crds" if in_chart else "values" in "".join(file.parts[-2:])
        )

    def _key(self, file: Path) -> str:
        """Its real path. That is slow to find, and only a kustomization needs it."""
        has_any = self._resources or self._patches or self._plugins or self._data
        return self._real(file) if has_any else ""

    def _path_in_chart(self, file: Path) -> Sequence[str]:
        chart = self._charts[self._absolute(os.path.dirname(file))]
        return PurePath(os.path.relpath(file, chart)).parts if chart else ()

    def _named(self, folder: str, holder: Any, *fields: str) -> Iterator[str]:
        for name in (value for field in fields for value in _values_at(holder, field)):
            if isinstance(name, str) and name.isprintable():
                yield self._real(os.path.join(folder, name))
                if "=" in name:  # A generator's KEY=FILE.
                    yield self._real(os.path.join(folder, name.partition("=")[2]))

    def _add_kustomization(self, folder: str, kustomization: Any) -> None:
        self._add_resources(folder, kustomization, {})
        self._data.update(self._named(folder, kustomization, *_DATA_FIELDS))
        # Before version 5, `patches` could also list paths.
        self._add_patches(folder, kustomization, "patchesStrategicMerge", "patches")
        for field in "patches", "patchesJson6902":
            for patch in _values_at(kustomization, field):
                self._add_patches(folder, patch, "path")
        for field in "generators", "transformers", "validators":
            self._add_plugins(folder, folder, kustomization, field)

    def _add_resources(self, folder: str, holder: Any, above: dict[str, Any]) -> None:
        labels = _selector_labels(holder) | above
        for path in self._named(folder, holder, "resources", "bases"):
            known = self._resources.get(path, {})
            self._resources[path] = labels | known
            if not labels.keys() <= known.keys():  # This also ends a cycle.
                for kustomization in _kustomizations_in(path):
                    self._add_resources(path, kustomization, labels)

    def _add_patches(self, folder: str, holder: Any, *fields: str) -> None:
        for file in self._named(folder, holder, *fields):
            self._patches[file] = next(_values_at(holder, "target"), None)

    def _add_plugins(self, user: str, folder: str, holder: Any, field: str) -> None:
        """A path in a plugin's config starts from the folder that uses the plugin."""
        inline = (text for text in _values_at(holder, field) if isinstance(text, str))
        configs = [*manifests_of_text("\n---\n".join(inline), "")]
        for path in self._named(folder, holder, field):
            if os.path.isfile(path):
                self._plugins.add(path)
                configs += manifests_in(Path(path))
            elif (user, path) not in self._plugin_folders:
                self._plugin_folders.add((user, path))
                for kustomization in _kustomizations_in(path):
                    self._add_plugins(user, path, kustomization, "resources")
        for config in configs:
            if config.identity.api_version == "builtin":
                self._add_patches(user, config.data, "path", "paths")
                self._data.update(self._named(user, config.data, *_PLUGIN_DATA_FIELDS))


def _kustomizations_in(folder: str) -> Iterator[Any]:
    for name in _KUSTOMIZATION_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            yield from (manifest.data for manifest in manifests_in(Path(path)))


def _values_at(value: Any, path: str) -> Iterator[Any]:
    """Through any lists on the way. Like kustomize, this ignores the case of keys."""
    wanted, _, rest = path.lower().partition(".")
    if isinstance(value, list):
        for item in value:
            yield from _values_at(item, path)
    elif not path:
        yield value
    elif isinstance(value, dict):
        for key, member in value.items():
            if key.lower() == wanted:
                yield from _values_at(member, rest)


def _is_for_kustomize(manifest: Manifest) -> bool:
    """Flux has a kind Kustomization too, which is a manifest whatever its file."""
    identity = manifest.identity
    if identity.group == _KUSTOMIZE_GROUP or identity.api_version == "builtin":
        return True
    match manifest.data:
        case {"metadata": {"annotations": dict(notes)}} if _LOCAL_CONFIG in notes:
            return notes[_LOCAL_CONFIG] not in ("false", False)
        case dict() if not identity.api_version:
            return os.path.basename(manifest.file) in _KUSTOMIZATION_FILES
    return False


def _is_helm_data(manifest: Manifest) -> bool:
    """A chart may hold any file, for its templates or its tests to read."""
    if manifest.syntax_error:
        return "{{" in manifest.section.text
    api_version, kind, _, name = manifest.identity
    return sum(map(bool, (api_version, kind, name))) < 2


def _as_patch(manifest: Manifest, target: Any) -> Manifest:
    """With a `target`, kustomize ignores the kind and version that a patch states."""
    if not (isinstance(target, dict) and isinstance(manifest.data, dict)):
        return manifest._replace(is_patch=True)
    api_version = manifest.identity.api_version
    if version := target.get("version"):
        group = target.get("group") or manifest.identity.group
        api_version = f"{group}/{version}".removeprefix("/")
    kind = str(target.get("kind") or "")  # It may be a pattern, such as `A|B`.
    stated = {"kind": kind if kind.isalnum() else manifest.identity.kind}
    data = manifest.data | stated | {"apiVersion": api_version}
    return manifest._replace(
        data=data, identity=identity_of(data), is_patch=True, has_target=True
    )


def _selector_labels(kustomization: Any) -> dict[str, Any]:
    sets = [*_values_at(kustomization, "commonLabels")]
    for entry in _values_at(kustomization, "labels"):
        if any(_values_at(entry, "includeSelectors")):
            sets += _values_at(entry, "pairs")
    maps = (labels for labels in sets if isinstance(labels, dict))
    return {key: value for labels in maps for key, value in labels.items()}


def _with_selector_labels(manifest: Manifest, labels: dict[str, Any]) -> Manifest:
    """A workload may leave its selector and its pods' labels to its kustomization."""
    if not labels or manifest.identity.kind not in _WORKLOADS:
        return manifest

    def labelled(value: Any, path: Sequence[str]) -> Any:
        if not isinstance(value := {} if value is None else value, dict):
            return value
        if not path:
            return value | labels
        return value | {path[0]: labelled(value.get(path[0]), path[1:])}

    data = labelled(manifest.data, ("spec", "selector", "matchLabels"))
    data = labelled(data, ("spec", "template", "metadata", "labels"))
    return manifest._replace(data=data)
