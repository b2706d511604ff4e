"""Objects that kube-apiserver accepts, though they lack fields that swagger needs."""

from kubetypes.runtime.model.text import load_yaml_documents

_TEXT = """
{apiVersion: v1, kind: Pod, spec: {
  containers: [{name: a, image: a,
    lifecycle: {preStop: {sleep: {}}},
    readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: Accept}]}}}],
  securityContext: {sysctls: [{name: kernel.shm_rmid_forced}]},
  volumes: [{name: a, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a"}}],
  affinity: {nodeAffinity: {
    preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}}}
---
{apiVersion: batch/v1, kind: Job, spec: {podFailurePolicy: {},
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, status: {numberReady: 1}, spec: {
  selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: ControllerRevision, data: {}}
---
{apiVersion: v1, kind: LimitRange, spec: {}}
---
{apiVersion: v1, kind: Event}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {tokenRequests: [{}]}}
---
{apiVersion: storage.k8s.io/v1, kind: CSINode}
---
{apiVersion: storage.k8s.io/v1, kind: CSINode, spec: {}}
---
{apiVersion: resource.k8s.io/v1, kind: DeviceClass}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaim}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, spec: {}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, spec: {driver: a.example.com,
  nodeName: a, pool: {name: a, resourceSliceCount: 1},
  devices: [{name: a, capacity: {a: {}}}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
 metadata: {name: sparses.example.com},
 spec: {group: example.com, scope: Cluster, names: {kind: Sparse, plural: sparses},
  versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}},
    {name: v2, served: true, schema: {openAPIV3Schema: {type: object}}}]}}
"""

OBJECTS = [
    {"metadata": {"name": "sparse"}} | data for data in load_yaml_documents(_TEXT)
]
