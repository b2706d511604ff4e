apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway-controller, labels: {helm.sh/chart: gateway-4.1.0, app.kubernetes.io/managed-by: Helm}}
spec:
  replicas: 2
  paused: false
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 50%}}
  selector: {matchLabels: {app.kubernetes.io/name: gateway, app.kubernetes.io/component: controller}}
  template:
    metadata:
      creationTimestamp: null
      labels: {app.kubernetes.io/name: gateway, app.kubernetes.io/component: controller}
      annotations: {checksum/config: 9f2c, kubectl.kubernetes.io/default-container: controller}
    spec:
      automountServiceAccountToken: true
      enableServiceLinks: false
      schedulerName: default-scheduler
      restartPolicy: Always
      hostUsers: false
      terminationGracePeriodSeconds: 300
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]}
      tolerations: [{key: CriticalAddonsOnly, operator: Exists}, {key: dedicated, value: edge, effect: ""}]
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, nodeAffinityPolicy: Honor, labelSelector: {matchExpressions: [{key: canary, operator: DoesNotExist}]}}
      containers:
      - name: controller
        image: example.com/gateway@sha256:0f3a
        args: [--election-id=gateway]
        workingDir: /srv
        env:
        - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
        - {name: NOTE, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['checksum/config']"}}}
        - {name: GOMAXPROCS, valueFrom: {resourceFieldRef: {containerName: controller, resource: limits.cpu, divisor: "1"}}}
        - {name: spring.profile, value: ""}
        ports: [{name: https, containerPort: 443, hostPort: 443}, {name: quic, containerPort: 443, hostPort: 443, protocol: UDP}]
        resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
        resources: {requests: {cpu: 0.1, memory: 90Mi}, limits: {memory: 1G}}
        livenessProbe: {grpc: {port: 10254, service: live}, failureThreshold: 5, terminationGracePeriodSeconds: 20}
        readinessProbe: {httpGet: {host: localhost, port: 10254, scheme: HTTPS}}
        lifecycle: {preStop: {exec: {command: [/wait-shutdown]}}}
        securityContext: {runAsUser: 101, runAsGroup: 82, privileged: false, procMount: Default, appArmorProfile: {type: RuntimeDefault}}
        volumeMounts: [{name: webhook-cert, mountPath: /certs, readOnly: true}]
      - {name: exporter, image: exporter, ports: [{containerPort: 9113}], envFrom: [{configMapRef: {name: exporter, optional: true}}]}
      volumes: [{name: webhook-cert, secret: {secretName: gateway-admission, defaultMode: 256, items: [{key: tls.crt, path: cert}]}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: broker}
spec:
  serviceName: broker-headless
  minReadySeconds: 5
  revisionHistoryLimit: 2
  updateStrategy: {type: OnDelete}
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template:
    metadata: {labels: {app: broker}}
    spec:
      securityContext: {fsGroup: 1001, supplementalGroupsPolicy: Merge, seLinuxOptions: {level: "s0:c1,c2"}}
      initContainers:
      - {name: chown, image: busybox, command: [chown, "1001", /log], volumeMounts: [{name: log, mountPath: /log}]}
      containers:
      - name: broker
        image: broker:4
        startupProbe: {tcpSocket: {port: client}, periodSeconds: 5}
        ports: [{name: client, containerPort: 9092}]
        volumeMounts: [{name: log, mountPath: /log, subPath: broker}]
        volumeDevices: [{name: block, devicePath: /dev/block}]
  volumeClaimTemplates:
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: log}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}}
  - {metadata: {name: block}, spec: {volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-shipper.windows}
spec:
  minReadySeconds: 3
  updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {name: shipper}}
  template:
    metadata: {labels: {name: shipper}}
    spec:
      os: {name: windows}
      hostNetwork: true
      nodeSelector: {kubernetes.io/os: windows}
      securityContext: {windowsOptions: {runAsUserName: NT AUTHORITY\SYSTEM}}
      containers: [{name: shipper, image: shipper, volumeMounts: [{name: logs, mountPath: 'C:\logs'}]}]
      volumes: [{name: logs, hostPath: {path: 'C:\var\log', type: ""}}]
---
apiVersion: v1
kind: Pod
metadata:
  generateName: runner-
  annotations: {controller.kubernetes.io/pod-deletion-cost: "10", cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}
spec:
  nodeName: node-7
  restartPolicy: OnFailure
  dnsConfig: {options: [{name: edns0}]}
  resources: {requests: {cpu: "1", memory: 1Gi}, limits: {cpu: "2", memory: 2Gi}}
  containers:
  - {name: build, image: builder, stdin: true, tty: true, resources: {requests: {cpu: 500m}}, volumeMounts: [{name: cache, mountPath: /cache}]}
  volumes:
  - {name: cache}
  - {name: disk, gcePersistentDisk: {pdName: runner, fsType: ext4}}
  - {name: lun, iscsi: {targetPortal: "10.0.2.15:3260", iqn: "iqn.2001-04.com.example:storage", lun: 0}}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: frontend}
spec:
  replicas: 1
  selector: {app: frontend}
  template:
    metadata: {labels: {app: frontend}}
    spec: {containers: [{name: nginx, image: nginx}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: reindex, annotations: {helm.sh/hook: post-upgrade}}
spec:
  manualSelector: true
  suspend: true
  parallelism: 4
  podReplacementPolicy: Failed
  selector: {matchLabels: {run: reindex}}
  podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: NotIn, values: [0, 3]}}]}
  template:
    metadata: {labels: {run: reindex}}
    spec:
      restartPolicy: Never
      activeDeadlineSeconds: 60
      containers: [{name: main, image: indexer, resources: {limits: {example.com/licence: 2}}}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: 0 6 1,15 JAN-jun/2 ?
  timeZone: Etc/UTC
  suspend: false
  concurrencyPolicy: Replace
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 3
      ttlSecondsAfterFinished: 0
      template:
        spec: {restartPolicy: Never, containers: [{name: report, image: report, env: [{name: TZ, value: UTC}]}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: prune}
spec:
  schedule: "@every 1h30m"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: prune, image: prune}]}}}}
---
apiVersion: v1
kind: Service
metadata: {name: gateway, annotations: {service.kubernetes.io/topology-mode: Auto}}
spec:
  type: NodePort
  sessionAffinity: None
  externalTrafficPolicy: Cluster
  ipFamilyPolicy: PreferDualStack
  selector: {app.kubernetes.io/name: gateway}
  ports:
  - {name: https, port: 443, targetPort: https, nodePort: 31443, appProtocol: kubernetes.io/h2c}
  - {name: quic, port: 443, targetPort: quic, nodePort: 31443, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: resolver}
spec: {type: ClusterIP, clusterIP: 10.0.0.53, clusterIPs: [10.0.0.53], ports: [{port: 53, protocol: UDP}]}
---
apiVersion: v1
kind: Service
metadata: {name: public, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24"}}
spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, loadBalancerIP: 192.0.2.4, ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: legacy-1, labels: {kubernetes.io/service-name: legacy}}
addressType: IPv4
ports: [{name: sql, port: 5432, protocol: TCP}]
endpoints: [{addresses: [192.0.2.9], conditions: {ready: true}, nodeName: node-1}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: six}
addressType: IPv6
endpoints: [{addresses: ["2001:db8::1"]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: docs, annotations: {kubernetes.io/ingress.class: traefik}}
spec:
  defaultBackend: {service: {name: missing-page, port: {number: 80}}}
  tls: [{secretName: wildcard}]
  rules:
  - host: "*.docs.example.com"
    http: {paths: [{path: /v1/index.html, pathType: Exact, backend: {service: {name: docs, port: {number: 80}}}}]}
  - http: {paths: [{pathType: ImplementationSpecific, backend: {service: {name: docs, port: {name: web}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: default-deny}
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
  - to: [{namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [vault]}]}}]
  - to: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8, 192.168.0.0/16]}}]
    ports: [{port: 443}, {protocol: SCTP}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dashboards.v2, labels: {grafana_dashboard: "1"}}
data: {.hidden: "", Overview_1.json: "{}"}
---
apiVersion: v1
kind: Secret
metadata: {name: deploy-key}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: bWFkZS11cA==}
stringData: {known_hosts: example.com}
---
apiVersion: v1
kind: Secret
metadata: {name: robot, annotations: {kubernetes.io/service-account.name: robot}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared, finalizers: [kubernetes.io/pvc-protection]}
spec:
  accessModes: [ReadWriteMany, ReadOnlyMany]
  storageClassName: ""
  volumeName: shared
  dataSourceRef: {kind: PersistentVolumeClaim, name: golden}
  resources: {requests: {storage: 500M}, limits: {storage: 1G}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shared}
spec:
  capacity: {storage: 1Ti}
  accessModes: [ReadWriteMany]
  mountOptions: [hard]
  claimRef: {name: shared, namespace: default}
  csi: {driver: efs.csi.aws.com, volumeHandle: fs-1, nodeStageSecretRef: {name: efs, namespace: default}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: broker}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: broker}
  maxReplicas: 6
  metrics:
  - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}
  - {type: External, external: {metric: {name: lag}, target: {type: Value, value: 100}}}
  behavior:
    scaleUp: {selectPolicy: Max, policies: [{type: Pods, value: 4, periodSeconds: 15}, {type: Percent, value: 100, periodSeconds: 15}]}
    scaleDown: {selectPolicy: Disabled}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: broker}
spec: {maxUnavailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [broker]}]}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:gateway", labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}
rules:
- {apiGroups: [networking.k8s.io], resources: [ingresses, ingresses/status], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: Editors}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: User, name: ada@example.com}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: gateway}
spec: {holderIdentity: gateway-0, leaseDurationSeconds: 30}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {attachRequired: true, fsGroupPolicy: File, volumeLifecycleModes: [Persistent]}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gvisor}
handler: runsc
scheduling: {nodeSelector: {sandbox: gvisor}}
---
apiVersion: v1
kind: Pod
metadata: {name: shop-test, annotations: {helm.sh/hook: test}}
spec:
  activeDeadlineSeconds: 600
  restartPolicy: Never
  tolerations: [{key: spot, operator: Exists}]
  containers:
  - {name: wget, image: "busybox:1.37", args: ["shop:80"], resources: {limits: {cpu: 1}}}
