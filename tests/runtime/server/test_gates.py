"""The table of feature gates."""

import re
import tarfile

import pytest

from kubetypes.graph.schemas import schemas_of
from kubetypes.graph.server_gates import GATED_FIELDS
from kubetypes.locations import RUNTIME
from kubetypes.lock import embedded_lock
from kubetypes.runtime.server.gates import ON_SINCE, dropped_fields, is_off, is_on
from tests.support.upstream import SHARED

_GONE_BEFORE_SOURCES = {
    "DynamicKubeletConfig",
    "HPAContainerMetrics",
    "JobPodFailurePolicy",
    "MinDomainsInPodTopologySpread",
    "ReadWriteOncePod",
}


def used_gates():
    rules = "".join(path.read_text() for path in (RUNTIME / "rules").rglob("*.py"))
    named = re.findall(r'(?:_gate\(|gated\(|is_off\(|ADDRESSES = )\s*"(\w+)"', rules)
    return {*named, *(gate for row in GATED_FIELDS.values() for gate in row.values())}


@pytest.mark.parametrize(
    ("gate", "release", "on", "off"),
    [
        ("EnvFiles", (1, 34), False, True),
        ("EnvFiles", (1, 35), True, False),
        ("EnvFiles", (1, 99), True, False),
        ("EnvFiles", (), False, False),
        ("ContainerStopSignals", (1, 99), False, True),
        ("ContainerStopSignals", (), False, True),
    ],
)
def test_a_gate_is_on_or_off_or_not_known(gate, release, on, off):
    assert (is_on(gate, release), is_off(gate, release)) == (on, off)


def test_a_field_is_dropped_until_its_gate_is_on():
    def dropped(release):
        schemas = schemas_of(embedded_lock().graph, release)
        return dropped_fields(schemas.struct("core.v1.VolumeProjection"))

    assert dropped("1.36.0") == {"clusterTrustBundle", "podCertificate"}
    assert dropped("1.37.0") == set()


def test_every_gate_is_used():
    assert ON_SINCE.keys() <= used_gates()


@pytest.mark.upstream
def test_each_gate_is_on_from_the_release_that_upstream_says():
    on_since = {}
    with tarfile.open(SHARED / "go-source.tar.xz") as archive:
        for name in sorted(n for n in archive.getnames() if n.endswith("/features.go")):
            text = archive.extractfile(name).read().decode()
            for gate, stages in re.findall(r"\n\t(\w+): {\n((?:\t\t.*\n)+)", text):
                first = None
                for release, on in re.findall(r'"([\d.]+)"\), Default: (\w+)', stages):
                    first = (first or release) if on == "true" else None
                if "Default:" in stages:
                    on_since[gate] = first
    gates = used_gates() - _GONE_BEFORE_SOURCES
    assert {g: ON_SINCE.get(g) for g in gates} == {g: on_since[g] for g in gates}
