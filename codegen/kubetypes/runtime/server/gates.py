"""Which feature gates a release turns on by default.

A gate that is not listed is off. A later release behaves as the last one here.
"""

from __future__ import annotations

from functools import cache

from .schema import Node, release_of

ON_SINCE = {
    "CSIServiceAccountTokenSecrets": "1.35",
    "ClusterTrustBundleProjection": "1.37",
    "ContainerRestartRules": "1.35",
    "DRAAdminAccess": "1.34",
    "DRAConsumableCapacity": "1.36",
    "DRADeviceBindingConditions": "1.36",
    "DRADeviceTaints": "1.36",
    "DRAExtendedResource": "1.36",
    "DRAPartitionableDevices": "1.36",
    "DRAPrioritizedList": "1.34",
    "DynamicResourceAllocation": "1.34",
    "EnvFiles": "1.35",
    "HPAConfigurableTolerance": "1.35",
    "HPAContainerMetrics": "1.27",
    "HPAScaleToZero": "1.37",
    "HostnameOverride": "1.35",
    "ImageVolume": "1.35",
    "InPlacePodVerticalScaling": "1.33",
    "JobBackoffLimitPerIndex": "1.29",
    "JobManagedBy": "1.32",
    "JobPodFailurePolicy": "1.26",
    "JobPodReplacementPolicy": "1.29",
    "JobSuccessPolicy": "1.31",
    "MatchLabelKeysInPodAffinity": "1.31",
    "MatchLabelKeysInPodTopologySpread": "1.27",
    "MaxUnavailableStatefulSet": "1.37",
    "MinDomainsInPodTopologySpread": "1.27",
    "MutableCSINodeAllocatableCount": "1.35",
    "MutablePodResourcesForSuspendedJobs": "1.36",
    "PodCertificateRequest": "1.37",
    "PodLevelResources": "1.34",
    "PodLifecycleSleepActionAllowZero": "1.33",
    "PreferSameTrafficDistribution": "1.34",
    "ProcMountType": "1.33",
    "ReadWriteOncePod": "1.27",
    "RecursiveReadOnlyMounts": "1.31",
    "RelaxedDNSSearchValidation": "1.33",
    "RelaxedEnvironmentVariableValidation": "1.32",
    "RelaxedServiceNameValidation": "1.36",
    "RestartAllContainersOnContainerExits": "1.36",
    "SELinuxChangePolicy": "1.33",
    "SELinuxMount": "1.37",
    "ServiceTrafficDistribution": "1.31",
    "SidecarContainers": "1.29",
    "StatefulSetAutoDeletePVC": "1.27",
    "StrictIPCIDRValidation": "1.36",
    "SupplementalGroupsPolicy": "1.33",
    "UserNamespacesSupport": "1.33",
    "VolumeAttributesClass": "1.34",
    "VolumeLimitScaling": "1.37",
}


def is_on(gate: str, release: tuple[int, ...]) -> bool:
    """`release` is such as `(1, 36)`. If it is empty, no gate is known to be on."""
    return gate in ON_SINCE and release >= release_of(ON_SINCE[gate])


def is_off(gate: str, release: tuple[int, ...]) -> bool:
    """Whether it is surely off. In an unknown release, only an unlisted gate is."""
    return gate not in ON_SINCE or () < release < release_of(ON_SINCE[gate])


@cache
def dropped_fields(struct: Node) -> frozenset[str]:
    """The fields that the server drops unchecked, as their gates are off."""
    release = release_of(struct.schemas.release)
    return frozenset(key for key, gate in struct.gates.items() if is_off(gate, release))
