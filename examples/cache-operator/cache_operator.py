"""Keeps a Deployment for each Cache, and undoes edits that others make to it."""

import os
from typing import Any

import kopf

import client
import models as k8s
from models.apps.v1 import Deployment, DeploymentSpec
from models.core.v1 import Container, ContainerPort, PodSpec, PodTemplateSpec
from models.example_com.v1 import Cache
from models.meta.v1 import LabelSelector, ObjectMeta
from models.selectors import keep_apart, place, spread

MANAGER = "cache-operator"
CACHES = Cache.GROUP, Cache.VERSION, Cache.PLURAL
RESYNC_SECONDS = float(os.environ.get("RESYNC_SECONDS", "30"))


def deployment_for(cache: Cache) -> Deployment:
    name, spec = cache.get_metadata().get_name(), cache.spec
    labels = {"example.com/cache": name}
    container = Container(
        name="memcached",
        image=spec.image,
        ports=[ContainerPort(container_port=11211)],
        resources=spec.resources,  # The CRD's $ref makes this Kubernetes' own class.
    )
    deployment = Deployment(
        metadata=ObjectMeta(
            name=f"{name}-cache",
            namespace=cache.get_metadata().namespace,
            owner_references=[k8s.owner_reference(cache)],
        ),
        spec=DeploymentSpec(
            replicas=spec.replicas,
            selector=LabelSelector(match_labels=labels),
            template=PodTemplateSpec(
                metadata=ObjectMeta(labels=labels),
                spec=PodSpec(containers=[container], tolerations=spec.tolerations),
            ),
        ),
    )
    rules = spread(labels, required=False), keep_apart(labels, weight=100)
    return place(deployment, *rules)


def is_rolled_out(deployment: Deployment) -> bool:
    status, wanted = deployment.status, deployment.get_spec().replicas
    return (
        status is not None
        and status.observed_generation == deployment.get_metadata().generation
        and (status.updated_replicas or 0) == (status.ready_replicas or 0) == wanted
    )


@kopf.on.resume(*CACHES)
@kopf.on.create(*CACHES)
@kopf.on.update(*CACHES)
@kopf.timer(*CACHES, interval=RESYNC_SECONDS, idle=RESYNC_SECONDS)
def reconcile(
    body: kopf.Body, patch: kopf.Patch, logger: kopf.Logger, **_: Any
) -> None:
    cache = Cache.from_dict(body)
    desired = deployment_for(cache)
    live = client.read(desired)
    if live is None:
        live = client.apply(desired, MANAGER)
    elif differences := k8s.drift(desired, live, manager=MANAGER):
        logger.info("Drift: %s", "; ".join(map(str, differences)))
        live = client.apply(desired, MANAGER)

    is_ready = is_rolled_out(live)
    if k8s.set_condition(
        cache,
        type="Ready",
        status=is_ready,
        reason="RolledOut" if is_ready else "RollingOut",
        observed_generation=cache.get_metadata().generation,
    ):
        patch.status.update(cache.get_status().to_dict())


@kopf.on.login()
def login(**kwargs: Any) -> kopf.ConnectionInfo | None:
    from_file = kopf.login_with_kubeconfig(**kwargs)
    return from_file or kopf.login_with_service_account(**kwargs)


@kopf.on.startup()
def configure(settings: kopf.OperatorSettings, **_: Any) -> None:
    # By default kopf also writes status.kopf, which the CRD does not have.
    settings.persistence.progress_storage = kopf.AnnotationsProgressStorage()
