"""Reads and applies generated objects of any kind with lightkube."""

import os
from functools import cache
from typing import Any, TypeVar

import lightkube
from lightkube.generic_resource import (
    GenericGlobalResource,
    GenericNamespacedResource,
    create_api_info,
)
from lightkube.types import PatchType

from models import Resource

R = TypeVar("R", bound=Resource)


@cache
def connection() -> lightkube.Client:
    """By KUBECONFIG if it is set, as in kubectl, or else by lightkube's own search."""
    path = os.environ.get("KUBECONFIG")
    return lightkube.Client(lightkube.KubeConfig.from_file(path) if path else None)


def remote(cls: type[Resource]) -> Any:
    """A generic resource is a plain dict, so lightkube's models drop nothing."""
    base = GenericNamespacedResource if cls.NAMESPACED else GenericGlobalResource
    info = create_api_info(cls.GROUP, cls.VERSION, cls.KIND, cls.PLURAL)
    return type(cls.KIND, (base,), {"_api_info": info})


def read(like: R) -> R | None:
    """The live object of the same kind and name, if there is one."""
    metadata = like.get_metadata()
    try:
        found = connection().get(
            remote(type(like)), metadata.get_name(), namespace=metadata.namespace
        )
    except lightkube.ApiError as error:
        if error.status.code == 404:
            return None
        raise
    return like.from_dict(found)


def apply(desired: R, manager: str) -> R:
    """A forced server-side apply."""
    metadata = desired.get_metadata()
    stored = connection().patch(
        remote(type(desired)),
        metadata.get_name(),
        desired.to_dict(),
        namespace=metadata.namespace,
        patch_type=PatchType.APPLY,
        field_manager=manager,
        force=True,
    )
    return desired.from_dict(stored)
