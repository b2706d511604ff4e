import k8s_models as k8s
import pytest
from k8s_models import owner_reference
from k8s_models.apps.v1 import Deployment, DeploymentList
from k8s_models.meta.v1 import ObjectMeta, OwnerReference, PartialObjectMetadata

METADATA = {"name": "a", "uid": "1", "namespace": "b"}
OWNER = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": METADATA}
NAMES = {"api_version": "apps/v1", "kind": "Deployment", "name": "a", "uid": "1"}


def test_any_form_of_owner():
    [item] = DeploymentList.from_dict({"items": [{"metadata": METADATA}]}).items
    expected = OwnerReference(**NAMES, controller=True, block_owner_deletion=True)
    for owner in OWNER, item, k8s.freeze(item), k8s.Unstructured.from_dict(OWNER):
        assert owner_reference(owner) == expected


def test_only_a_controller_blocks_deletion_by_default():
    plain = owner_reference(OWNER, controller=False)
    assert plain == OwnerReference(**NAMES, controller=False)
    for controller, blocks in (False, True), (True, False):
        found = owner_reference(
            OWNER, controller=controller, block_owner_deletion=blocks
        )
        assert (found.controller, found.block_owner_deletion) == (controller, blocks)


@pytest.mark.parametrize(
    ("owner", "message"),
    [
        (Deployment(metadata=ObjectMeta(name="a")), "no uid; use the object that"),
        (Deployment(), "no name or uid"),
        ({"metadata": METADATA}, "no apiVersion or kind"),
        (PartialObjectMetadata.from_dict({"metadata": METADATA}), "which kind"),
        (ObjectMeta(), "not ObjectMeta"),
        (Deployment, "not a class"),
    ],
)
def test_what_names_no_owner_is_refused(owner, message):
    with pytest.raises((TypeError, ValueError), match=message):
        owner_reference(owner)
