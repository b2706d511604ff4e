"""Helm charts for tests. Each CRD's name says which file it was in."""

import io
import json
import tarfile
from pathlib import Path

from kubetypes.errors import UserError
from kubetypes.sources.downloads import Downloads
from kubetypes.sources.fetch import fetch
from kubetypes.sources.source import Source


def archive(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as packed:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            packed.addfile(info, io.BytesIO(content))
    return stream.getvalue()


def chart_files(paths, name="c"):
    """A CRD at each path, and a Chart.yaml for the chart and each subchart."""
    files = {"Chart.yaml": _metadata(name)}
    for path in paths:
        crd = {"kind": "CustomResourceDefinition", "metadata": {"name": path}}
        files[path] = json.dumps(crd).encode()
        parts = path.split("/")
        for end in range(2, len(parts), 2):
            if set(parts[:end:2]) == {"charts"}:
                files["/".join([*parts[:end], "Chart.yaml"])] = _metadata(
                    parts[end - 1]
                )
    return files


def _metadata(name):
    return f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n".encode()


def write_chart(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    return folder


def crd_names(location):
    """Empty where the source is refused."""
    try:
        documents = list(fetch(Source(str(location)), Downloads({})))
    except UserError:
        return set()
    return {document.data["metadata"]["name"] for document in documents}


TAKEN = {
    *("crds/a.yaml", "crds/b.YAML", "crds/c.json", "crds/.hidden.yml"),
    *("crds/templates/d.yaml", "charts/s/crds/a.yaml", "charts/s/charts/t/crds/a.yaml"),
}
PASSED_OVER = {
    *("files/crds/a.yaml", "templates/crds/a.yaml", "crds/a.txt", "a.yaml"),
    *("charts/_old/crds/a.yaml", "charts/.git/crds/a.yaml"),
    *("charts/s/charts/_x/crds/a.yaml", "charts/s/files/crds/a.yaml"),
}
IGNORABLE = {"crds/a.yaml", "crds/b.yaml", "crds/d/a.yaml", "charts/s/crds/a.yaml"}
KEPT_BY_HELMIGNORE = {
    "# a.yaml\n\n  a.yaml \r\n": {"crds/b.yaml"},
    "\ufeff\\a.yaml": {"crds/b.yaml"},
    "[^b].yaml": {"crds/b.yaml"},
    "[!b].yaml": IGNORABLE - {"crds/b.yaml"},
    "/crds/a.yaml": IGNORABLE - {"crds/a.yaml"},
    "crds/*.yaml": {"crds/d/a.yaml", "charts/s/crds/a.yaml"},
    "d/": IGNORABLE - {"crds/d/a.yaml"},
    "a.yaml/": IGNORABLE,
    "![Ccb]*": {"crds/b.yaml"},
    "a.yaml\n!crds/a.yaml": set(),
    "**/a.yaml": set(),
    "[": set(),
}
