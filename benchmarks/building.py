"""200 Deployments with affinity, built from our classes or from lightkube's."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

COUNT = 200


def builder(core_module: str, *, as_yaml: bool) -> Callable[[], object]:
    """The whole job, from nothing to text."""
    if core_module.startswith("lightkube"):
        return _with_lightkube(as_yaml)
    package = core_module.removesuffix(".core.v1")
    core, meta, apps = (
        import_module(f"{package}.{g}.v1") for g in ("core", "meta", "apps")
    )

    def deployment(name: str) -> Any:
        selector = meta.LabelSelector(match_labels={"app": name})
        term = core.PodAffinityTerm(topology_key="zone", label_selector=selector)
        apart = core.PodAntiAffinity(
            required_during_scheduling_ignored_during_execution=[term]
        )
        affinity = core.Affinity(pod_anti_affinity=apart)
        pod = core.PodSpec(containers=[_container(core)], affinity=affinity)
        return _deployment(apps.Deployment, apps, core, meta, name, selector, pod)

    if as_yaml:
        return lambda: import_module(package).dump_yaml(_each(deployment))
    return lambda: [item.to_json() for item in _each(deployment)]


def _with_lightkube(as_yaml: bool) -> Callable[[], object]:
    from lightkube.codecs import dump_all_yaml
    from lightkube.models import apps_v1 as apps
    from lightkube.models import core_v1 as core
    from lightkube.models import meta_v1 as meta
    from lightkube.resources.apps_v1 import Deployment
    from msgspec.json import encode

    def deployment(name: str) -> Any:
        selector = meta.LabelSelector(matchLabels={"app": name})
        term = core.PodAffinityTerm(topologyKey="zone", labelSelector=selector)
        apart = core.PodAntiAffinity(
            requiredDuringSchedulingIgnoredDuringExecution=[term]
        )
        affinity = core.Affinity(podAntiAffinity=apart)
        pod = core.PodSpec(containers=[_container(core)], affinity=affinity)
        return _deployment(Deployment, apps, core, meta, name, selector, pod)

    if as_yaml:
        return lambda: dump_all_yaml(_each(deployment))
    return lambda: [encode(item) for item in _each(deployment)]


def _each(deployment: Callable[[str], Any]) -> list[Any]:
    return [deployment(f"web-{number}") for number in range(COUNT)]


def _container(core: Any) -> Any:
    return core.Container(
        name="web",
        image="example.com/web:1.2",
        env=[core.EnvVar(name=f"V{n}", value="1") for n in range(3)],
        resources=core.ResourceRequirements(requests={"cpu": "100m"}),
    )


def _deployment(
    cls: Any, apps: Any, core: Any, meta: Any, name: str, selector: Any, pod: Any
) -> Any:
    template = core.PodTemplateSpec(
        metadata=meta.ObjectMeta(labels={"app": name}), spec=pod
    )
    spec = apps.DeploymentSpec(replicas=2, selector=selector, template=template)
    return cls(metadata=meta.ObjectMeta(name=name), spec=spec)
