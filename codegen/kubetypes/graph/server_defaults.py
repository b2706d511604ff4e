"""The constant defaults of built-in types, which swagger.json does not give.

An empty value here is one that Go always writes. `runtime.server.edits` has the
defaults that depend on other fields.
"""

from typing import Any

_CONTAINER: dict[str, Any] = {
    "imagePullPolicy": "IfNotPresent",
    "resources": {},
    "terminationMessagePath": "/dev/termination-log",
    "terminationMessagePolicy": "File",
}
_FILES = {"defaultMode": 0o644}
_TCP = {"protocol": "TCP"}
_ROLLING = {"type": "RollingUpdate"}
_EXACT = {"allocationMode": "ExactCount"}
_SINGLE: dict[str, Any] = {"disruptionMode": {"single": {}}}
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
    "admissionregistration.*.MatchResources": _MATCHING,
    "admissionregistration.*.MutatingAdmissionPolicySpec": {"failurePolicy": "Fail"},
    "admissionregistration.*.MutatingWebhook": _WEBHOOK
    | {"reinvocationPolicy": "Never"},
    "admissionregistration.*.NamedRuleWithOperations": {"scope": "*"},
    "admissionregistration.*.RuleWithOperations": {"scope": "*"},
    "admissionregistration.*.ServiceReference": _HTTPS,
    "admissionregistration.*.ValidatingAdmissionPolicySpec": {"failurePolicy": "Fail"},
    "admissionregistration.*.ValidatingWebhook": _WEBHOOK,
    "apiextensions.*.CustomResourceDefinitionSpec": {
        "conversion": {"strategy": "None"}
    },
    "apiextensions.*.ServiceReference": _HTTPS,
    "apiregistration.*.ServiceReference": _HTTPS,
    "apps.*.DaemonSetSpec": {"revisionHistoryLimit": 10, "updateStrategy": {}},
    "apps.*.DaemonSetUpdateStrategy": _ROLLING,
    "apps.*.DeploymentSpec": {
        "progressDeadlineSeconds": 600,
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "strategy": {},
    },
    "apps.*.DeploymentStrategy": _ROLLING,
    "apps.*.ReplicaSetSpec": {"replicas": 1},
    "apps.*.RollingUpdateDaemonSet": {"maxSurge": 0, "maxUnavailable": 1},
    "apps.*.RollingUpdateDeployment": {"maxSurge": "25%", "maxUnavailable": "25%"},
    "apps.*.RollingUpdateStatefulSetStrategy": {"maxUnavailable": 1, "partition": 0},
    "apps.*.StatefulSetPersistentVolumeClaimRetentionPolicy": {
        "whenDeleted": "Retain",
        "whenScaled": "Retain",
    },
    "apps.*.StatefulSetSpec": {
        "persistentVolumeClaimRetentionPolicy": {},
        "podManagementPolicy": "OrderedReady",
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "serviceName": "",
        "updateStrategy": {},
    },
    "apps.*.StatefulSetUpdateStrategy": _ROLLING,
    "autoscaling.*.HorizontalPodAutoscalerSpec": {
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
    "batch.*.CronJobSpec": {
        "concurrencyPolicy": "Allow",
        "failedJobsHistoryLimit": 1,
        "successfulJobsHistoryLimit": 3,
        "suspend": False,
    },
    "batch.*.PodFailurePolicyOnPodConditionsPattern": {"status": "True"},
    "certificates.*.PodCertificateRequestSpec": {"maxExpirationSeconds": 86400},
    "core.v1.AzureDiskVolumeSource": {
        "cachingMode": "ReadWrite",
        "fsType": "ext4",
        "kind": "Shared",
        "readOnly": False,
    },
    "core.v1.ClientIPConfig": {"timeoutSeconds": 10800},
    "core.v1.ConfigMapVolumeSource": _FILES,
    "core.v1.Container": _CONTAINER,
    "core.v1.DownwardAPIVolumeSource": _FILES,
    "core.v1.EndpointPort": _TCP,
    "core.v1.EphemeralContainer": _CONTAINER,
    "core.v1.Event": {"reportingComponent": "", "reportingInstance": "", "source": {}},
    "core.v1.FileKeySelector": {"optional": False},
    "core.v1.GRPCAction": {"service": ""},
    "core.v1.HTTPGetAction": {"path": "/", "scheme": "HTTP"},
    "core.v1.HostPathVolumeSource": {"type": ""},
    "core.v1.ISCSIPersistentVolumeSource": _ISCSI,
    "core.v1.ISCSIVolumeSource": _ISCSI,
    "core.v1.ImageVolumeSource": {"pullPolicy": "IfNotPresent"},
    "core.v1.ObjectFieldSelector": {"apiVersion": "v1"},
    "core.v1.PersistentVolumeClaim": {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
    },
    "core.v1.PersistentVolumeClaimSpec": {"resources": {}, "volumeMode": "Filesystem"},
    "core.v1.PersistentVolumeClaimStatus": {"phase": "Pending"},
    "core.v1.PersistentVolumeSpec": {
        "persistentVolumeReclaimPolicy": "Retain",
        "volumeMode": "Filesystem",
    },
    "core.v1.PodSpec": {
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Always",
        "schedulerName": "default-scheduler",
        "securityContext": {},
        "terminationGracePeriodSeconds": 30,
    },
    "core.v1.Probe": {
        "failureThreshold": 3,
        "periodSeconds": 10,
        "successThreshold": 1,
        "timeoutSeconds": 1,
    },
    "core.v1.ProjectedVolumeSource": _FILES,
    "core.v1.RBDPersistentVolumeSource": _RBD,
    "core.v1.RBDVolumeSource": _RBD,
    "core.v1.ReplicationControllerSpec": {"replicas": 1},
    "core.v1.ResourceFieldSelector": {"divisor": "0"},
    "core.v1.ScaleIOPersistentVolumeSource": _SCALE_IO,
    "core.v1.ScaleIOVolumeSource": _SCALE_IO,
    "core.v1.Secret": {"type": "Opaque"},
    "core.v1.SecretVolumeSource": _FILES,
    "core.v1.ServiceAccountTokenProjection": {"expirationSeconds": 3600},
    "core.v1.ServiceSpec": {"sessionAffinity": "None", "type": "ClusterIP"},
    "core.v1.SessionAffinityConfig": {"clientIP": {}},
    "discovery.*.Endpoint": {"conditions": {}},
    "discovery.*.EndpointPort": _TCP | {"name": ""},
    "events.*.Event": {"deprecatedSource": {}, "regarding": {}},
    "flowcontrol.*.ExemptPriorityLevelConfiguration": {
        "lendablePercent": 0,
        "nominalConcurrencyShares": 0,
    },
    "flowcontrol.*.FlowSchemaSpec": {"matchingPrecedence": 1000},
    "flowcontrol.*.LimitedPriorityLevelConfiguration": {
        "lendablePercent": 0,
        "nominalConcurrencyShares": 30,
    },
    "flowcontrol.*.QueuingConfiguration": {
        "handSize": 8,
        "queueLengthLimit": 50,
        "queues": 64,
    },
    "networking.*.IngressClassParametersReference": {"scope": "Cluster"},
    "networking.*.NetworkPolicyPort": _TCP,
    "networking.*.NetworkPolicySpec": {"podSelector": {}, "policyTypes": ["Ingress"]},
    "rbac.*.RoleRef": {"apiGroup": "rbac.authorization.k8s.io"},
    "resource.*.DeviceSubRequest": _EXACT,
    "resource.*.DeviceToleration": {"operator": "Equal"},
    "resource.*.ExactDeviceRequest": _EXACT,
    "resource.*.ResourceClaimSpec": {"devices": {}},
    "resource.*.ResourcePoolStatusRequestSpec": {"limit": 100},
    "scheduling.*.CompositePodGroupSpec": _SINGLE,
    "scheduling.*.PodGroupSpec": _SINGLE,
    "scheduling.v1alpha2.PodGroupSpec": {"disruptionMode": "Pod"},
    "scheduling.*.PriorityClass": {
        "preemptionPolicy": "PreemptLowerPriority",
        "value": 0,
    },
    "storage.*.CSIDriverSpec": {
        "attachRequired": True,
        "fsGroupPolicy": "ReadWriteOnceWithFSType",
        "podInfoOnMount": False,
        "preventPodSchedulingIfMissing": False,
        "requiresRepublish": False,
        "seLinuxMount": False,
        "storageCapacity": False,
        "volumeLifecycleModes": ["Persistent"],
    },
    "storage.*.StorageClass": {
        "reclaimPolicy": "Delete",
        "volumeBindingMode": "Immediate",
    },
}

ITEM_KEYS = {
    "core.v1.Container": ["name"],
    "core.v1.ContainerPort": ["containerPort", "protocol"],
    "core.v1.EnvVar": ["name"],
    "core.v1.EphemeralContainer": ["name"],
    "core.v1.HostAlias": ["ip"],
    "core.v1.LocalObjectReference": ["name"],
    "core.v1.PodResourceClaim": ["name"],
    "core.v1.PodSchedulingGate": ["name"],
    "core.v1.ServicePort": ["port", "protocol"],
    "core.v1.TopologySpreadConstraint": ["topologyKey", "whenUnsatisfiable"],
    "core.v1.Volume": ["name"],
    "core.v1.VolumeDevice": ["devicePath"],
    "core.v1.VolumeMount": ["mountPath"],
    "meta.v1.Condition": ["type"],
    "meta.v1.OwnerReference": ["uid"],
}
"""What Kubernetes' own lists of these merge on. `overlay` does the same for a CRD's."""
