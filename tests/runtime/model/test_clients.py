"""The classes with the official client, kr8s, lightkube and with plain HTTP."""

import asyncio
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor, wait

import k8s_models as k8s
import kr8s
import kubernetes
import lightkube
import pytest
from k8s_models.coordination.v1 import Lease
from k8s_models.core.v1 import ConfigMap, ConfigMapList, Pod
from lightkube.types import PatchType

from tests.support.generating import REPO, generate
from tests.support.schemas import STRING, crd, obj

pytestmark = pytest.mark.server

MERGE_PATCH = "application/merge-patch+json"
NOTE = crd(obj({"textA": STRING, "textB": STRING}), "Note", "clients.example.com")
KINDS = ["built_in", "grouped", "custom"]
_numbers = itertools.count()

# The manual's own functions are the ones that are tested.
RECIPES = {}
for block in re.findall(
    r"```py\n(.*?)```", (REPO / "docs/clients.md").read_text(), re.S
):
    if "def " in block:
        exec(block, RECIPES)


class Story:
    """One object, as it is created and as it should be after a patch."""

    def __init__(self, package, cls, field, keys=("textA", "textB")):
        self.package, self.cls, self.field = package, cls, field
        self.name = f"client-{next(_numbers)}"
        self.selector = f"metadata.name={self.name}"
        body = {"metadata": {"name": self.name, "namespace": "default"}}
        self.first = cls.from_dict({**body, field: {keys[0]: "a"}})
        self.second = cls.from_dict({**body, field: {keys[1]: "b"}})
        self.patch = package.merge_patch(self.first, self.second)

    def check(self, *, created, read, listed, patched, event):
        assert created == read == listed
        assert getattr(created, self.field) == getattr(self.first, self.field)
        assert created.metadata.creation_timestamp.tzinfo
        assert getattr(patched, self.field) == getattr(self.second, self.field)
        version = patched.metadata.resource_version
        assert event == self.package.WatchChange("MODIFIED", patched, version)


@pytest.fixture(scope="module")
def notes(server, tmp_path_factory):
    server.install(NOTE)
    return generate(tmp_path_factory.mktemp("notes"), NOTE)


@pytest.fixture
def built_in():
    return Story(k8s, ConfigMap, "data")


@pytest.fixture
def grouped():
    return Story(k8s, Lease, "spec", ("holderIdentity", "holderIdentity"))


@pytest.fixture
def custom(notes):
    return Story(notes, notes.kind_class("clients.example.com/v1", "Note"), "spec")


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "127.0.0.1")


@pytest.fixture
def official(server):
    with kubernetes.config.new_client_from_config(str(server.kubeconfig)) as client:
        yield client


def test_the_official_client_with_a_built_in_kind(official, built_in):
    story, core = built_in, kubernetes.client.CoreV1Api(official)
    place = story.name, "default"

    def typed(model):
        return k8s.coerce(ConfigMap, model)

    created = core.create_namespaced_config_map("default", story.first.to_dict())
    read = core.read_namespaced_config_map(*place)
    listing = core.list_namespaced_config_map("default", field_selector=story.selector)
    [listed] = k8s.coerce(ConfigMapList, listing).items
    patched = core.patch_namespaced_config_map(
        *place, story.patch, _content_type=MERGE_PATCH
    )
    events = kubernetes.watch.Watch().stream(
        core.list_namespaced_config_map,
        "default",
        field_selector=story.selector,
        resource_version=created.metadata.resource_version,
        timeout_seconds=30,
    )
    story.check(
        created=typed(created),
        read=typed(read),
        listed=ConfigMap.from_dict(listed.to_dict()),
        patched=typed(patched),
        event=k8s.watch_event(ConfigMap, next(events)),
    )


def test_the_official_client_gives_the_servers_own_json(official, built_in):
    core = kubernetes.client.CoreV1Api(official)
    core.create_namespaced_config_map("default", built_in.first.to_dict())
    reply = core.read_namespaced_config_map(
        built_in.name, "default", _preload_content=False
    )
    assert ConfigMap.from_json(reply.data).to_dict() == json.loads(reply.data)


def test_the_official_client_with_a_custom_kind(official, custom):
    story, cls, api = custom, custom.cls, kubernetes.client.CustomObjectsApi(official)
    where = (cls.GROUP, cls.VERSION, "default", cls.PLURAL)
    created = api.create_namespaced_custom_object(*where, story.first.to_dict())
    read = api.get_namespaced_custom_object(*where, story.name)
    listing = api.list_namespaced_custom_object(*where, field_selector=story.selector)
    patched = api.patch_namespaced_custom_object(
        *where, story.name, story.patch, _content_type=MERGE_PATCH
    )
    events = kubernetes.watch.Watch().stream(
        api.list_namespaced_custom_object,
        *where,
        field_selector=story.selector,
        resource_version=created["metadata"]["resourceVersion"],
        timeout_seconds=30,
    )
    story.check(
        created=cls.from_dict(created),
        read=cls.from_dict(read),
        listed=cls.from_dict(listing["items"][0]),
        patched=cls.from_dict(patched),
        event=story.package.watch_event(cls, next(events)),
    )


@pytest.mark.parametrize("which", KINDS)
def test_kr8s(server, request, which):
    story = request.getfixturevalue(which)
    cls, api = story.cls, kr8s.api(kubeconfig=str(server.kubeconfig))
    handle = RECIPES["kr8s_class"](cls)
    assert RECIPES["kr8s_class"](cls) is handle
    assert RECIPES["kr8s_class"](Pod) is kr8s.objects.Pod
    remote = handle(story.first.to_dict(), api=api)
    remote.create()
    created = cls.from_dict(remote.raw)
    read = cls.from_dict(handle.get(story.name, namespace="default", api=api).raw)
    [listed] = handle.list(namespace="default", field_selector=story.selector, api=api)
    remote.patch(story.patch)
    events = api.watch(
        handle,
        namespace="default",
        field_selector=story.selector,
        since=created.metadata.resource_version,
    )
    type_, changed = next(events)
    story.check(
        created=created,
        read=read,
        listed=cls.from_dict(listed.raw),
        patched=cls.from_dict(remote.raw),
        event=story.package.watch_event(cls, {"type": type_, "object": changed.raw}),
    )


@pytest.mark.parametrize("which", KINDS)
def test_lightkube(server, request, which):
    story = request.getfixturevalue(which)
    config = lightkube.KubeConfig.from_file(server.kubeconfig)
    cls, client = story.cls, lightkube.Client(config, field_manager="me")
    RECIPES["lightkube_class"](cls)
    remote = RECIPES["lightkube_class"](cls)
    where = {"namespace": "default", "fields": {"metadata.name": story.name}}
    created = cls.from_dict(client.apply(remote(story.first.to_dict())))
    read = client.get(remote, story.name, namespace="default")
    [listed] = client.list(remote, **where)
    patched = client.patch(
        remote, story.name, story.patch, namespace="default", patch_type=PatchType.MERGE
    )
    since = created.metadata.resource_version
    type_, changed = next(client.watch(remote, resource_version=since, **where))
    story.check(
        created=created,
        read=cls.from_dict(read),
        listed=cls.from_dict(cls.from_dict(listed).to_dict()),
        patched=cls.from_dict(patched),
        event=story.package.watch_event(cls, {"type": type_, "object": changed}),
    )


@pytest.mark.parametrize("which", KINDS)
def test_async_lightkube(server, request, which):
    story = request.getfixturevalue(which)

    async def main():
        client = lightkube.AsyncClient(
            lightkube.KubeConfig.from_file(server.kubeconfig)
        )
        try:
            return await RECIPES["apply_and_list"](client, story.first)
        finally:
            await client.close()

    stored, listed = asyncio.run(main())
    assert getattr(stored, story.field) == getattr(story.first, story.field)
    assert stored.metadata in [item.metadata for item in listed]


def watch(server, story, query):
    path = f"{story.cls.url_path('default')}?watch=true&{query}"
    lines = server.request("GET", path)[1].splitlines()
    return [story.package.watch_event(story.cls, line) for line in lines]


def test_a_raw_watch_gives_each_type_of_event(server, built_in):
    collection = ConfigMap.url_path("default")
    start = ConfigMapList.from_json(server.request("GET", collection)[1]).metadata
    server.request("POST", collection, built_in.first.to_dict())
    path = ConfigMap.url_path("default", built_in.name)
    server.request("PATCH", path, built_in.patch, MERGE_PATCH)
    server.request("DELETE", path)
    query = f"resourceVersion={start.resource_version}&allowWatchBookmarks=true"
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(watch, server, built_in, f"{query}&timeoutSeconds=5")
        # Near its end, a watch gets a bookmark for the changes that it did not select.
        while wait([watching], timeout=0.3).not_done:
            elsewhere = {"metadata": {"generateName": "elsewhere-"}}
            server.request("POST", ConfigMap.url_path("kube-system"), elsewhere)
    events = watching.result()
    assert [(event.type, event.object.data) for event in events[:3]] == [
        ("ADDED", {"textA": "a"}),
        ("MODIFIED", {"textB": "b"}),
        ("DELETED", {"textB": "b"}),
    ]
    assert events[-1].type == "BOOKMARK"
    assert int(events[-1].resource_version) > int(events[2].resource_version)


@pytest.mark.parametrize(
    ("query", "code"), [("resourceVersion=1", 410), ("fieldSelector=a=b", 400)]
)
def test_a_failed_watch_raises(server, custom, query, code):
    with pytest.raises(custom.package.WatchError) as raised:
        watch(server, custom, f"{query}&timeoutSeconds=30")
    assert raised.value.code == code


def test_the_dynamic_client_sends_what_the_typed_methods_refuse(official, tmp_path):
    container = {"name": "a", "image": "b", "resources": {"limits": {"cpu": 1}}}
    pod = Pod.from_dict(
        {"metadata": {"name": "numeric"}, "spec": {"containers": [container]}}
    )
    dynamic = kubernetes.dynamic.DynamicClient(official, cache_file=str(tmp_path / "c"))
    reply = dynamic.request("post", Pod.url_path("default"), body=pod.to_dict())
    assert Pod.from_dict(reply.to_dict()).spec.containers[0].resources.limits == {
        "cpu": "1"
    }
