"""The constant defaults of built-in types, which swagger.json does not give.

They hold in every version of a group. An empty value here is one that Go always writes.
"""

from __future__ import annotations

from typing import Any

_CONTAINER: dict[str, Any] = {
    "resources": {},
    "terminationMessagePath": "/dev/termination-log",
    "terminationMessagePolicy": "File",
}
_FILES = {"defaultMode": 0o644}
_TCP = {"protocol": "TCP"}
_HTTPS = {"port": 443}
_ISCSI = {"iscsiInterface": "default"}
_RBD = {"keyring": "/etc/ceph/keyring", "pool": "rbd", "user": "admin"}
_SCALE_IO = {"fsType": "xfs", "storageMode": "ThinProvisioned"}
_MATCHING: dict[str, Any] = {
    "matchPolicy": "Equivalent",
    "namespaceSelector": {},
    "objectSelector": {},
}
_WEBHOOK = _MATCHING | {"failurePolicy": "Fail", "timeoutSeconds": 10}

DEFAULTS: dict[str, dict[str, Any]] = {
    "admissionregistration.MatchResources": _MATCHING,
    "admissionregistration.MutatingAdmissionPolicySpec": {"failurePolicy": "Fail"},
    "admissionregistration.MutatingWebhook": _WEBHOOK | {"reinvocationPolicy": "Never"},
    "admissionregistration.NamedRuleWithOperations": {"scope": "*"},
    "admissionregistration.RuleWithOperations": {"scope": "*"},
    "admissionregistration.ServiceReference": _HTTPS,
    "admissionregistration.ValidatingAdmissionPolicySpec": {"failurePolicy": "Fail"},
    "admissionregistration.ValidatingWebhook": _WEBHOOK,
    "apiextensions.CustomResourceDefinitionSpec": {"conversion": {"strategy": "None"}},
    "apiextensions.ServiceReference": _HTTPS,
    "apiregistration.ServiceReference": _HTTPS,
    "apps.DaemonSetSpec": {"revisionHistoryLimit": 10, "updateStrategy": {}},
    "apps.DeploymentSpec": {
        "progressDeadlineSeconds": 600,
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "strategy": {},
    },
    "apps.ReplicaSetSpec": {"replicas": 1},
    "apps.RollingUpdateDaemonSet": {"maxSurge": 0, "maxUnavailable": 1},
    "apps.RollingUpdateDeployment": {"maxSurge": "25%", "maxUnavailable": "25%"},
    "apps.RollingUpdateStatefulSetStrategy": {"maxUnavailable": 1, "partition": 0},
    "apps.StatefulSetPersistentVolumeClaimRetentionPolicy": {
        "whenDeleted": "Retain",
        "whenScaled": "Retain",
    },
    "apps.StatefulSetSpec": {
        "persistentVolumeClaimRetentionPolicy": {},
        "podManagementPolicy": "OrderedReady",
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "serviceName": "",
        "updateStrategy": {},
    },
    "autoscaling.HorizontalPodAutoscalerSpec": {
        "minReplicas": 1,
        "metrics": [
            {
                "type": "Resource",
                "resource": {
                    "name": "cpu",
                    "target": {"type": "Utilization", "averageUtilization": 80},
                },
            }
        ],
    },
    "batch.CronJobSpec": {
        "concurrencyPolicy": "Allow",
        "failedJobsHistoryLimit": 1,
        "successfulJobsHistoryLimit": 3,
        "suspend": False,
    },
    "batch.PodFailurePolicyOnPodConditionsPattern": {"status": "True"},
    "core.AzureDiskVolumeSource": {
        "cachingMode": "ReadWrite",
        "fsType": "ext4",
        "kind": "Shared",
        "readOnly": False,
    },
    "core.ClientIPConfig": {"timeoutSeconds": 10800},
    "core.ConfigMapVolumeSource": _FILES,
    "core.Container": _CONTAINER,
    "core.DownwardAPIVolumeSource": _FILES,
    "core.EndpointPort": _TCP,
    "core.EphemeralContainer": _CONTAINER,
    "core.FileKeySelector": {"optional": False},
    "core.GRPCAction": {"service": ""},
    "core.HTTPGetAction": {"path": "/", "scheme": "HTTP"},
    "core.HostPathVolumeSource": {"type": ""},
    "core.ISCSIPersistentVolumeSource": _ISCSI,
    "core.ISCSIVolumeSource": _ISCSI,
    "core.ObjectFieldSelector": {"apiVersion": "v1"},
    "core.PersistentVolumeClaim": {"apiVersion": "v1", "kind": "PersistentVolumeClaim"},
    "core.PersistentVolumeClaimSpec": {"resources": {}, "volumeMode": "Filesystem"},
    "core.PersistentVolumeClaimStatus": {"phase": "Pending"},
    "core.PersistentVolumeSpec": {
        "persistentVolumeReclaimPolicy": "Retain",
        "volumeMode": "Filesystem",
    },
    "core.PodSpec": {
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Always",
        "schedulerName": "default-scheduler",
        "securityContext": {},
        "terminationGracePeriodSeconds": 30,
    },
    "core.Probe": {
        "failureThreshold": 3,
        "periodSeconds": 10,
        "successThreshold": 1,
        "timeoutSeconds": 1,
    },
    "core.ProjectedVolumeSource": _FILES,
    "core.RBDPersistentVolumeSource": _RBD,
    "core.RBDVolumeSource": _RBD,
    "core.ReplicationControllerSpec": {"replicas": 1},
    "core.ResourceFieldSelector": {"divisor": "0"},
    "core.ScaleIOPersistentVolumeSource": _SCALE_IO,
    "core.ScaleIOVolumeSource": _SCALE_IO,
    "core.Secret": {"type": "Opaque"},
    "core.SecretVolumeSource": _FILES,
    "core.ServiceAccountTokenProjection": {"expirationSeconds": 3600},
    "core.SessionAffinityConfig": {"clientIP": {}},
    "discovery.Endpoint": {"conditions": {}},
    "discovery.EndpointPort": _TCP | {"name": ""},
    "flowcontrol.ExemptPriorityLevelConfiguration": {
        "lendablePercent": 0,
        "nominalConcurrencyShares": 0,
    },
    "flowcontrol.FlowSchemaSpec": {"matchingPrecedence": 1000},
    "flowcontrol.LimitedPriorityLevelConfiguration": {
        "lendablePercent": 0,
        "nominalConcurrencyShares": 30,
    },
    "flowcontrol.QueuingConfiguration": {
        "handSize": 8,
        "queueLengthLimit": 50,
        "queues": 64,
    },
    "networking.IngressClassParametersReference": {"scope": "Cluster"},
    "networking.NetworkPolicyPort": _TCP,
    "networking.NetworkPolicySpec": {"podSelector": {}},
    "resource.DeviceToleration": {"operator": "Equal"},
    "resource.ResourceClaimSpec": {"devices": {}},
    "scheduling.PriorityClass": {
        "preemptionPolicy": "PreemptLowerPriority",
        "value": 0,
    },
    "storage.CSIDriverSpec": {
        "attachRequired": True,
        "fsGroupPolicy": "ReadWriteOnceWithFSType",
        "podInfoOnMount": False,
        "requiresRepublish": False,
        "seLinuxMount": False,
        "storageCapacity": False,
        "volumeLifecycleModes": ["Persistent"],
    },
    "storage.StorageClass": {
        "reclaimPolicy": "Delete",
        "volumeBindingMode": "Immediate",
    },
}
