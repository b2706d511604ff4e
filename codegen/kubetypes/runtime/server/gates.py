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
    """For an empty `release`, only a gate that no release turns on."""
    return gate not in ON_SINCE or () < release < release_of(ON_SINCE[gate])


@cache
def dropped_fields(struct: Node) -> frozenset[str]:
    """The fields that the server drops unchecked, as their gates are off."""
    release = release_of(struct.schemas.release)
    group, name = struct.id.partition(".")[0], struct.id.rpartition(".")[2]
    gates = GATED_FIELDS.get(f"{group}.{name}", {})
    return frozenset(key for key, gate in gates.items() if is_off(gate, release))


_OWNER = "AtomicWriteVolumeUserFields"
_CONTAINER = {
    "resizePolicy": "InPlacePodVerticalScaling",
    "restartPolicy": "SidecarContainers",
    "restartPolicyRules": "ContainerRestartRules",
}
_DEVICE_REQUEST = {
    "adminAccess": "DRAAdminAccess",
    "capacity": "DRAConsumableCapacity",
    "derivedAttributes": "DRADerivedAttributes",
    "tolerations": "DRADeviceTaints",
}
GATED_FIELDS: dict[str, dict[str, str]] = {
    "apps.RollingUpdateStatefulSetStrategy": {
        "maxUnavailable": "MaxUnavailableStatefulSet"
    },
    "apps.StatefulSetSpec": {
        "persistentVolumeClaimRetentionPolicy": "StatefulSetAutoDeletePVC"
    },
    "autoscaling.HPAScalingRules": {"tolerance": "HPAConfigurableTolerance"},
    "batch.JobSpec": {
        "backoffLimitPerIndex": "JobBackoffLimitPerIndex",
        "managedBy": "JobManagedBy",
        "maxFailedIndexes": "JobBackoffLimitPerIndex",
        "podFailurePolicy": "JobPodFailurePolicy",
        "podReplacementPolicy": "JobPodReplacementPolicy",
        "scheduling": "WorkloadWithJob",
        "successPolicy": "JobSuccessPolicy",
    },
    "core.ClusterTrustBundleProjection": {"user": _OWNER},
    "core.ConfigMapVolumeSource": {"defaultUser": _OWNER},
    "core.Container": _CONTAINER,
    "core.DownwardAPIVolumeFile": {"user": _OWNER},
    "core.DownwardAPIVolumeSource": {"defaultUser": _OWNER},
    "core.EmptyDirVolumeSource": {"mode": "EmptyDirVolumeMode"},
    "core.EnvVarSource": {"fileKeyRef": "EnvFiles"},
    "core.EphemeralContainer": _CONTAINER,
    "core.GRPCAction": {"mode": "GRPCContainerProbeTLS"},
    "core.HTTPGetAction": {"protocol": "H2CContainerProbe"},
    "core.KeyToPath": {"user": _OWNER},
    "core.Lifecycle": {"stopSignal": "ContainerStopSignals"},
    "core.NodeSpec": {
        "configSource": "DynamicKubeletConfig",
        "podPreemptionPolicy": "InPlacePodVerticalScalingSchedulerPreemption",
    },
    "core.PersistentVolumeClaimSpec": {
        "volumeAttributesClassName": "VolumeAttributesClass"
    },
    "core.PersistentVolumeSpec": {"volumeAttributesClassName": "VolumeAttributesClass"},
    "core.PodAffinityTerm": {
        "matchLabelKeys": "MatchLabelKeysInPodAffinity",
        "mismatchLabelKeys": "MatchLabelKeysInPodAffinity",
    },
    "core.PodCertificateProjection": {"user": _OWNER},
    "core.PodSecurityContext": {
        "seLinuxChangePolicy": "SELinuxChangePolicy",
        "supplementalGroupsPolicy": "SupplementalGroupsPolicy",
    },
    "core.PodSpec": {
        "evictionResponders": "EvictionRequestAPI",
        "hostUsers": "UserNamespacesSupport",
        "hostnameOverride": "HostnameOverride",
        "resourceClaims": "DynamicResourceAllocation",
        "resources": "PodLevelResources",
        "schedulingGroup": "GenericWorkload",
        "workloadRef": "GenericWorkload",
    },
    "core.ProjectedVolumeSource": {"defaultUser": _OWNER},
    "core.ResourceRequirements": {"claims": "DynamicResourceAllocation"},
    "core.SecretVolumeSource": {"defaultUser": _OWNER},
    "core.SecurityContext": {"procMount": "ProcMountType"},
    "core.ServiceAccountTokenProjection": {"user": _OWNER},
    "core.ServiceSpec": {"trafficDistribution": "ServiceTrafficDistribution"},
    "core.TopologySpreadConstraint": {
        "matchLabelKeys": "MatchLabelKeysInPodTopologySpread",
        "minDomains": "MinDomainsInPodTopologySpread",
    },
    "core.Volume": {"image": "ImageVolume"},
    "core.VolumeMount": {
        "bindMountOptions": "VolumeBindMountOptions",
        "recursiveReadOnly": "RecursiveReadOnlyMounts",
    },
    "core.VolumeProjection": {
        "clusterTrustBundle": "ClusterTrustBundleProjection",
        "podCertificate": "PodCertificateRequest",
    },
    "resource.Device": {
        "allNodes": "DRAPartitionableDevices",
        "allowMultipleAllocations": "DRAConsumableCapacity",
        "bindingConditions": "DRADeviceBindingConditions",
        "bindingFailureConditions": "DRADeviceBindingConditions",
        "bindsToNode": "DRADeviceBindingConditions",
        "consumesCounters": "DRAPartitionableDevices",
        "nodeAllocatableResources": "DRANodeAllocatableResources",
        "nodeName": "DRAPartitionableDevices",
        "nodeSelector": "DRAPartitionableDevices",
        "taints": "DRADeviceTaints",
    },
    "resource.DeviceCapacity": {"requestPolicy": "DRAConsumableCapacity"},
    "resource.DeviceClassSpec": {"extendedResourceName": "DRAExtendedResource"},
    "resource.DeviceConstraint": {"distinctAttribute": "DRAConsumableCapacity"},
    "resource.DeviceRequest": {"firstAvailable": "DRAPrioritizedList"},
    "resource.DeviceSubRequest": _DEVICE_REQUEST,
    "resource.ExactDeviceRequest": _DEVICE_REQUEST,
    "resource.ResourceSliceSpec": {
        "perDeviceNodeSelection": "DRAPartitionableDevices",
        "sharedCounters": "DRAPartitionableDevices",
    },
    "storage.CSIDriverSpec": {
        "nodeAllocatableUpdatePeriodSeconds": "MutableCSINodeAllocatableCount",
        "preventPodSchedulingIfMissing": "VolumeLimitScaling",
        "serviceAccountTokenInSecrets": "CSIServiceAccountTokenSecrets",
    },
}
"""The gate that each field needs, in every version of its group."""
