"""Prints the manifests of one environment's PostgreSQL databases."""

import argparse
from collections.abc import Iterator

import models as k8s
from models.cnpg.v1 import Cluster, ClusterPostgresql, ClusterSpec
from models.core.v1 import EnvVar, Namespace, ResourceRequirements
from models.meta.v1 import ObjectMeta
from models.selectors import keep_apart, label, place, require_nodes, spread

DATABASES = {"orders": "20Gi", "users": "5Gi"}
"""The size of each one's volume in staging."""

BASE = k8s.freeze(
    ClusterSpec(
        instances=1,
        env=[EnvVar(name="TZ", value="UTC")],
        postgresql=ClusterPostgresql(
            parameters={"work_mem": "8MB", "log_statement": "all"}
        ),
        resources=ResourceRequirements(requests={"cpu": "250m", "memory": "512Mi"}),
    )
)

# A layer says only what differs. It is an object, or a dict with the manifest's names.
PRODUCTION = k8s.partial(
    ClusterSpec,
    instances=3,
    env=[EnvVar(name="TIER", value="production")],  # TZ stays: env merges by name.
    resources=ResourceRequirements(requests={"cpu": 2, "memory": "8Gi"}),
)
QUIET_LOGS = {"postgresql": {"parameters": {"log_statement": None}}}  # None deletes.


def staging(name: str, size: str) -> Cluster:
    metadata = ObjectMeta(name=name, namespace="staging")
    spec = k8s.overlay(BASE, {"storage": {"size": size}})
    return Cluster(metadata=metadata, spec=spec)


def production(name: str, size: str) -> Cluster:
    cluster = k8s.overlay(
        staging(name, k8s.format_quantity(k8s.parse_quantity(size) * 10)),
        {"metadata": {"namespace": "production"}, "spec": PRODUCTION},
        {"spec": QUIET_LOGS},
    )
    pods = label("cnpg.io/cluster").equals(name)
    fast_disks = label("disk").is_in("ssd", "nvme")
    return place(cluster, spread(pods), keep_apart(pods), require_nodes(fast_disks))


ENVIRONMENTS = {"staging": staging, "production": production}


def manifests(environment: str) -> Iterator[k8s.Resource]:
    yield Namespace(metadata=ObjectMeta(name=environment))
    for name, size in DATABASES.items():
        yield ENVIRONMENTS[environment](name, size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", choices=ENVIRONMENTS)
    print(k8s.dump_yaml(manifests(parser.parse_args().environment)), end="")
