# The least that the server accepts of each kind, so that it adds its defaults.
- apiVersion: apps/v1
  kind: Deployment
  metadata: {labels: {app: a}, annotations: {note: a}, finalizers: [x.io/a, x.io/b]}
  spec:
    selector: &selector {matchLabels: {app: a}}
    template:
      metadata: {labels: {app: a}}
      spec:
        serviceAccountName: runner
        tolerations: [{key: a, operator: Exists}, {key: b, value: c}]
        imagePullSecrets: [{name: a}]
        containers:
          - name: a
            image: "host:5000/app"
            args: [a, b]
            ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]
            resources: {limits: {cpu: 0.5, memory: 1024Mi}}
            env:
              - {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
              - {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
            livenessProbe: {httpGet: {port: 80}}
            readinessProbe: {grpc: {port: 80}}
          - {name: b, image: "app:1"}
        volumes:
          - {name: a}
          - {name: b, secret: {secretName: a}}
          - {name: c, configMap: {name: a}}
          - {name: d, hostPath: {path: /a}}
          - name: e
            downwardAPI:
              items: [{path: a, fieldRef: {fieldPath: metadata.name}}]
          - name: f
            projected:
              sources:
                - serviceAccountToken: {path: a}
                - downwardAPI:
                    items:
                      - path: b
                        resourceFieldRef: {containerName: a, resource: limits.cpu}
          - name: g
            ephemeral:
              volumeClaimTemplate:
                spec: &claim
                  accessModes: [ReadWriteOnce]
                  resources: {requests: {storage: 0.5Gi}}
          - {name: h, rbd: {monitors: [a], image: a}}
          - {name: i, azureDisk: {diskName: a, diskURI: "https://a.invalid/a"}}
          - {name: j, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a", lun: 0}}
          - {name: k, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
- apiVersion: apps/v1
  kind: StatefulSet
  spec:
    selector: *selector
    template: &template
      metadata: {labels: {app: a}}
      spec: {containers: [{name: a, image: "app@sha256:0000000000000000000000000000000000000000000000000000000000000000"}]}
    volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}]
- {apiVersion: apps/v1, kind: DaemonSet, spec: {selector: *selector, template: *template}}
- {apiVersion: apps/v1, kind: ReplicaSet, spec: {selector: *selector, template: *template}}
- {apiVersion: v1, kind: ReplicationController, spec: {template: *template}}
- apiVersion: batch/v1
  kind: Job
  spec: &job
    template:
      spec: {restartPolicy: Never, containers: [{name: a, image: a}]}
    podFailurePolicy:
      rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]
- {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "0 * * * *", jobTemplate: {spec: *job}}}
- apiVersion: v1
  kind: Pod
  spec:
    hostNetwork: true
    tolerations: [{key: a, operator: Exists}]
    containers:
      - {name: a, image: a, ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}
- {apiVersion: v1, kind: Service, spec: {selector: {app: a}, ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, spec: {clusterIP: None, sessionAffinity: ClientIP, ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, spec: {type: NodePort, ports: [{name: a, port: 80}, {name: b, port: 81}]}}
- {apiVersion: v1, kind: Service, spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: a.invalid}}
- {apiVersion: v1, kind: ConfigMap, data: {a: "", b: c}, binaryData: {c: "YQ=="}}
- {apiVersion: v1, kind: Secret, data: {a: "YQ==", b: "Yg=="}, stringData: {b: c, d: é}}
- {apiVersion: v1, kind: Namespace, metadata: {labels: {a: b}}}
- {apiVersion: v1, kind: ServiceAccount, automountServiceAccountToken: false, secrets: [{name: a}]}
- {apiVersion: v1, kind: PersistentVolumeClaim, spec: *claim}
- apiVersion: v1
  kind: PersistentVolume
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1000M}, hostPath: {path: /a}}
- apiVersion: v1
  kind: LimitRange
  metadata: {namespace: kube-public}
  spec: {limits: [{type: Container, max: {cpu: 2}, min: {memory: 1Mi}}]}
- {apiVersion: v1, kind: ResourceQuota, metadata: {namespace: kube-public}, spec: {hard: {cpu: 0.5}}}
- {apiVersion: v1, kind: Endpoints, subsets: [{addresses: [{ip: 10.1.1.1}], ports: [{port: 80}]}]}
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  addressType: IPv4
  endpoints: [{addresses: [10.1.1.1]}]
  ports: [{port: 80}]
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
    maxReplicas: 3
    behavior: {scaleDown: {stabilizationWindowSeconds: 60}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {selector: *selector, maxUnavailable: 0}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec: {ingress: [{from: [{podSelector: {}}], ports: [{port: 80}]}], egress: [{}]}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    rules:
      - http:
          paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]
- {apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: x.io/a, parameters: {kind: A, name: a}}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: {kind: Role, name: a}
  subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: a, apiGroup: ""}]
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: x.io/a}
- {apiVersion: storage.k8s.io/v1, kind: CSIDriver, spec: {}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 0}
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  spec: {renewTime: "2027-01-02T04:04:05.000000+01:00"}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
- {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, spec: {priorityLevelConfiguration: {name: exempt}}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  spec:
    spec: {devices: {requests: [{name: a, exactly: {deviceClassName: a}}]}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [x.io], apiVersions: [v1], operations: [CREATE], resources: [a]}]
    validations: [{expression: "true"}]
# The other side of each default that depends on another field.
- apiVersion: apps/v1
  kind: Deployment
  spec:
    selector: *selector
    strategy: {type: Recreate}
    template:
      metadata: {labels: {app: a}}
      spec:
        serviceAccount: runner
        securityContext: {sysctls: [{name: kernel.shm_rmid_forced}]}
        containers:
          - {name: a, image: "a:latest", livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: A}]}}}
          - {name: b, image: "a:1", lifecycle: {stopSignal: SIGINT}}
- apiVersion: apps/v1
  kind: StatefulSet
  spec: {selector: *selector, template: *template, updateStrategy: {type: RollingUpdate}}
- apiVersion: apps/v1
  kind: StatefulSet
  spec: {selector: *selector, template: *template, updateStrategy: {rollingUpdate: {maxUnavailable: 2}}}
- apiVersion: apps/v1
  kind: DaemonSet
  spec: {selector: *selector, template: *template, updateStrategy: {type: OnDelete}}
- apiVersion: batch/v1
  kind: Job
  spec:
    parallelism: 2
    template: &once
      metadata: {labels: {app: a}}
      spec: {restartPolicy: Never, containers: [{name: a, image: a}]}
- apiVersion: batch/v1
  kind: Job
  spec: {completions: 2, completionMode: Indexed, backoffLimitPerIndex: 1, template: *once}
- apiVersion: v1
  kind: Pod
  spec:
    terminationGracePeriodSeconds: -5
    containers: [{name: a, image: a, ports: [{containerPort: 80}]}]
    initContainers: [{name: b, image: a, resources: {limits: {cpu: 2, memory: 1Mi}, requests: {cpu: 1}}}]
- {apiVersion: v1, kind: Service, spec: {externalIPs: [10.1.1.1], ports: [{port: 80, targetPort: 0}]}}
- apiVersion: v1
  kind: Service
  spec: {sessionAffinityConfig: {clientIP: {timeoutSeconds: 5}}, ports: [{port: 80}]}
- {apiVersion: v1, kind: ServiceAccount, secrets: [{name: a, namespace: b, kind: Secret}]}
- apiVersion: v1
  kind: PersistentVolume
  spec:
    <<: &volume {accessModes: [ReadWriteOnce], capacity: {storage: 1G}}
    iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a"}
- {apiVersion: v1, kind: PersistentVolume, spec: {<<: *volume, rbd: {monitors: [a], image: a}}}
- apiVersion: v1
  kind: PersistentVolume
  spec: {<<: *volume, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
- {apiVersion: v1, kind: Event, involvedObject: {namespace: default}}
- apiVersion: events.k8s.io/v1
  kind: Event
  eventTime: "2027-01-02T03:04:05.000000Z"
  type: Normal
  action: a
  reason: a
  reportingController: a
  reportingInstance: a
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  spec: &scaling {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3}
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations: &alpha
      autoscaling.alpha.kubernetes.io/conditions: '[{"type": "AbleToScale", "status": "True"}]'
      autoscaling.alpha.kubernetes.io/current-metrics: "[]"
      autoscaling.alpha.kubernetes.io/behavior: >-
        {"scaleDown": {"policies": [{"type": "Pods", "value": 1, "periodSeconds": 60}]}}
      autoscaling.alpha.kubernetes.io/metrics: >-
        [{"type": "Resource", "resource": {"targetAverageUtilization": 50, "name": "cpu"}},
        {"type": "Pods", "pods": {"metricName": "a", "targetAverageValue": "1000m"}}]
  spec: *scaling
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {annotations: *alpha}, spec: *scaling}
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {ingress: [{}]}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: {kind: Role, name: a, apiGroup: ""}
  subjects: [{kind: Group, name: a}]
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  spec:
    devices:
      requests:
        - name: a
          firstAvailable: [{name: a, deviceClassName: a}, {name: b, deviceClassName: a, allocationMode: All}]
- {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, spec: {}}
