"""The feature gate that each field of a built-in type needs."""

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
    "apps.*.RollingUpdateStatefulSetStrategy": {
        "maxUnavailable": "MaxUnavailableStatefulSet"
    },
    "apps.*.StatefulSetSpec": {
        "persistentVolumeClaimRetentionPolicy": "StatefulSetAutoDeletePVC"
    },
    "autoscaling.*.HPAScalingRules": {"tolerance": "HPAConfigurableTolerance"},
    "autoscaling.*.MetricSpec": {"containerResource": "HPAContainerMetrics"},
    "batch.*.JobSpec": {
        "backoffLimitPerIndex": "JobBackoffLimitPerIndex",
        "managedBy": "JobManagedBy",
        "maxFailedIndexes": "JobBackoffLimitPerIndex",
        "podFailurePolicy": "JobPodFailurePolicy",
        "podReplacementPolicy": "JobPodReplacementPolicy",
        "scheduling": "WorkloadWithJob",
        "successPolicy": "JobSuccessPolicy",
    },
    "core.v1.ClusterTrustBundleProjection": {"user": _OWNER},
    "core.v1.ConfigMapVolumeSource": {"defaultUser": _OWNER},
    "core.v1.Container": _CONTAINER,
    "core.v1.DownwardAPIVolumeFile": {"user": _OWNER},
    "core.v1.DownwardAPIVolumeSource": {"defaultUser": _OWNER},
    "core.v1.EmptyDirVolumeSource": {"mode": "EmptyDirVolumeMode"},
    "core.v1.EnvVarSource": {"fileKeyRef": "EnvFiles"},
    "core.v1.EphemeralContainer": _CONTAINER,
    "core.v1.GRPCAction": {"mode": "GRPCContainerProbeTLS"},
    "core.v1.HTTPGetAction": {"protocol": "H2CContainerProbe"},
    "core.v1.KeyToPath": {"user": _OWNER},
    "core.v1.Lifecycle": {"stopSignal": "ContainerStopSignals"},
    "core.v1.NodeSpec": {
        "configSource": "DynamicKubeletConfig",
        "podPreemptionPolicy": "InPlacePodVerticalScalingSchedulerPreemption",
    },
    "core.v1.PersistentVolumeClaimSpec": {
        "volumeAttributesClassName": "VolumeAttributesClass"
    },
    "core.v1.PersistentVolumeSpec": {
        "volumeAttributesClassName": "VolumeAttributesClass"
    },
    "core.v1.PodAffinityTerm": {
        "matchLabelKeys": "MatchLabelKeysInPodAffinity",
        "mismatchLabelKeys": "MatchLabelKeysInPodAffinity",
    },
    "core.v1.PodCertificateProjection": {"user": _OWNER},
    "core.v1.PodSecurityContext": {
        "seLinuxChangePolicy": "SELinuxChangePolicy",
        "supplementalGroupsPolicy": "SupplementalGroupsPolicy",
    },
    "core.v1.PodSpec": {
        "evictionResponders": "EvictionRequestAPI",
        "hostUsers": "UserNamespacesSupport",
        "hostnameOverride": "HostnameOverride",
        "resourceClaims": "DynamicResourceAllocation",
        "resources": "PodLevelResources",
        "schedulingGroup": "GenericWorkload",
        "workloadRef": "GenericWorkload",
    },
    "core.v1.ProjectedVolumeSource": {"defaultUser": _OWNER},
    "core.v1.ResourceRequirements": {"claims": "DynamicResourceAllocation"},
    "core.v1.SecretVolumeSource": {"defaultUser": _OWNER},
    "core.v1.SecurityContext": {"procMount": "ProcMountType"},
    "core.v1.ServiceAccountTokenProjection": {"user": _OWNER},
    "core.v1.ServiceSpec": {"trafficDistribution": "ServiceTrafficDistribution"},
    "core.v1.TopologySpreadConstraint": {
        "matchLabelKeys": "MatchLabelKeysInPodTopologySpread",
        "minDomains": "MinDomainsInPodTopologySpread",
    },
    "core.v1.Volume": {"image": "ImageVolume"},
    "core.v1.VolumeMount": {
        "bindMountOptions": "VolumeBindMountOptions",
        "recursiveReadOnly": "RecursiveReadOnlyMounts",
    },
    "core.v1.VolumeProjection": {
        "clusterTrustBundle": "ClusterTrustBundleProjection",
        "podCertificate": "PodCertificateRequest",
    },
    "resource.*.Device": {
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
    "resource.*.DeviceCapacity": {"requestPolicy": "DRAConsumableCapacity"},
    "resource.*.DeviceClassSpec": {"extendedResourceName": "DRAExtendedResource"},
    "resource.*.DeviceConstraint": {"distinctAttribute": "DRAConsumableCapacity"},
    "resource.*.DeviceRequest": {"firstAvailable": "DRAPrioritizedList"},
    "resource.*.DeviceSubRequest": _DEVICE_REQUEST,
    "resource.*.ExactDeviceRequest": _DEVICE_REQUEST,
    "resource.*.ResourceSliceSpec": {
        "perDeviceNodeSelection": "DRAPartitionableDevices",
        "sharedCounters": "DRAPartitionableDevices",
    },
    "storage.*.CSIDriverSpec": {
        "nodeAllocatableUpdatePeriodSeconds": "MutableCSINodeAllocatableCount",
        "preventPodSchedulingIfMissing": "VolumeLimitScaling",
        "serviceAccountTokenInSecrets": "CSIServiceAccountTokenSecrets",
    },
}
