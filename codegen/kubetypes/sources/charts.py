"""The CRDs of a Helm chart: those that `helm show crds` prints."""

import re
from contextlib import suppress

from ..errors import UserError, listing
from ..progress import notify
from ..runtime.model.errors import MAX_BYTES, TOO_LARGE, DecodeError
from ..runtime.model.text import load_yaml_documents
from .chart_files import ChartFiles, archive_files
from .documents import CRD_KIND, HELM_REMEDY, Document, parse
from .files import CHART_FILE, SCHEMA_SUFFIXES

_MAX_SUBCHART_DEPTH = 20
_DECLARES_CRD = re.compile(rb'(?m)(?:^kind|"kind"):\s*["\']?' + CRD_KIND.encode())


def chart_documents(files: ChartFiles, origin: str) -> list[Document]:
    chart = _Chart(origin)
    chart.read(files, f"{origin}/", 0)
    gaps = []
    if chart.unrendered:
        gaps.append(
            "has CRDs outside crds/, which only its unrendered Helm templates can"
            f" install ({listing(chart.unrendered, 2)}); give those files themselves"
            f" if they are plain YAML, or {HELM_REMEDY}"
        )
    if chart.missing:
        gaps.append(
            f"lacks its subcharts {listing(chart.missing)}, and any CRDs in them;"
            " run `helm dependency build`"
        )
    for gap in gaps:
        if not chart.documents:
            raise UserError(f"the chart {origin} {gap}")
        notify(f"the chart {origin} {gap}")
    return chart.documents


class _Chart:
    """What a chart and its subcharts hold."""

    def __init__(self, origin: str) -> None:
        self.documents: list[Document] = []
        self.unrendered: list[str] = []
        self.missing: set[str] = set()
        self._origin = origin
        self._unpacked_bytes = 0

    def read(self, files: ChartFiles, prefix: str, depth: int) -> None:
        if depth > _MAX_SUBCHART_DEPTH:
            limit = f"the limit of {_MAX_SUBCHART_DEPTH} levels"
            raise UserError(f"{self._origin}: its subcharts nest past {limit}")
        subcharts: dict[str, ChartFiles] = {}
        for path, content in sorted(files.items()):
            is_manifest = path.lower().endswith(SCHEMA_SUFFIXES)
            match path.split("/", 2):
                case ["crds", _, *_] if is_manifest:
                    self.documents += parse(content, prefix + path)
                case ["charts", name, *_] if name.startswith(("_", ".")):
                    pass
                case ["charts", name, inner]:
                    subcharts.setdefault(name, {})[inner] = content
                case ["charts", name] if name.endswith(".tgz"):
                    subcharts[name] = self._unpack(content, prefix + path)
                case _ if is_manifest and _DECLARES_CRD.search(content):
                    self.unrendered.append(path)
        present = {_metadata(subchart)[0] for subchart in subcharts.values()}
        self.missing |= _metadata(files)[1] - present
        for name, subchart in subcharts.items():
            self.read(subchart, f"{prefix}charts/{name}/", depth + 1)

    def _unpack(self, content: bytes, origin: str) -> ChartFiles:
        files = archive_files(content, origin)
        self._unpacked_bytes += sum(map(len, files.values()))
        if self._unpacked_bytes > MAX_BYTES:
            raise UserError(f"{self._origin}: with its subcharts, {TOO_LARGE}")
        return files


def _metadata(files: ChartFiles) -> tuple[str, set[str]]:
    """A chart's name, and the names of the subcharts that it declares."""
    with suppress(DecodeError, LookupError, TypeError):
        chart = load_yaml_documents(files[CHART_FILE])[0]
        name, declared = str(chart["name"]), chart.get("dependencies") or ()
        return name, {str(entry["name"]) for entry in declared}
    return "", set()
