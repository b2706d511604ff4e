apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: default
  labels: {app.kubernetes.io/name: shop, app.kubernetes.io/version: 1.4.2}
  annotations: {example.com/owner: Team Shop}
  finalizers: [example.com/cleanup]
spec:
  replicas: 3
  revisionHistoryLimit: 5
  minReadySeconds: 10
  progressDeadlineSeconds: 300
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector:
    matchLabels: {app: shop}
    matchExpressions: [{key: tier, operator: In, values: [web, api]}]
  template:
    metadata:
      labels: {app: shop, tier: web}
      annotations: {prometheus.io/scrape: "true"}
    spec:
      serviceAccountName: shop
      terminationGracePeriodSeconds: 45
      imagePullSecrets: [{name: registry}]
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 2000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [3000]
        seccompProfile: {type: RuntimeDefault}
      initContainers:
      - name: migrate
        image: example.com/shop:1.4.2
        command: [shop, migrate]
        envFrom: [{secretRef: {name: shop-db}}, {prefix: APP_, configMapRef: {name: shop}}]
      containers:
      - name: web
        image: example.com/shop:1.4.2
        imagePullPolicy: IfNotPresent
        ports: [{name: http, containerPort: 8080, protocol: TCP}, {name: metrics, containerPort: 9090}]
        env:
        - {name: MODE, value: production}
        - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: TIER, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: "metadata.labels['tier']"}}}
        - {name: LIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: shop-db, key: password}}}
        - {name: THEME, valueFrom: {configMapKeyRef: {name: shop, key: theme, optional: true}}}
        resources:
          requests: {cpu: 250m, memory: 256Mi}
          limits: {cpu: "1", memory: 512Mi, ephemeral-storage: 1Gi}
        livenessProbe:
          httpGet: {path: /healthz, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
          initialDelaySeconds: 5
          periodSeconds: 10
          successThreshold: 1
        readinessProbe: {tcpSocket: {port: 8080}, timeoutSeconds: 2, successThreshold: 2}
        startupProbe: {exec: {command: [test, -f, /tmp/up]}, failureThreshold: 30}
        lifecycle: {preStop: {sleep: {seconds: 10}}}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
        volumeMounts:
        - {name: config, mountPath: /etc/shop/shop.yaml, subPath: shop.yaml, readOnly: true}
        - {name: tmp, mountPath: /tmp}
        - {name: tls, mountPath: /tls}
      volumes:
      - {name: config, configMap: {name: shop, defaultMode: 420, items: [{key: shop.yaml, path: shop.yaml, mode: 256}]}}
      - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
      - {name: tls, secret: {secretName: shop-tls}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: trainer}}
  template:
    metadata: {labels: {app: trainer}}
    spec:
      priorityClassName: batch-low
      runtimeClassName: nvidia
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      - {key: pool, operator: Equal, value: gpu, effect: NoExecute, tolerationSeconds: 300}
      - {operator: Exists}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
              - {key: cores, operator: Gt, values: ["8"]}
            - matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 50, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}, {key: disk, operator: In, values: [ssd]}]}}
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: cache}}, namespaces: [cache]}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector: {matchExpressions: [{key: app, operator: In, values: [trainer]}]}
              namespaceSelector: {matchLabels: {team: ml}}
              matchLabelKeys: [pod-template-hash]
              mismatchLabelKeys: [tenant]
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2, labelSelector: {matchLabels: {app: trainer}}, matchLabelKeys: [pod-template-hash]}
      - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, nodeTaintsPolicy: Honor}
      containers:
      - name: trainer
        image: trainer:2
        resources:
          requests: {cpu: 2, memory: 8Gi, nvidia.com/gpu: 1, hugepages-2Mi: 100Mi}
          limits: {nvidia.com/gpu: 1, hugepages-2Mi: 100Mi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      initContainers:
      - {name: proxy, image: proxy:1, restartPolicy: Always, readinessProbe: {grpc: {port: 9000}}}
      containers:
      - name: db
        image: postgres:17
        ports: [{name: sql, containerPort: 5432}]
        lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {httpGet: {port: 8008, path: /stop}}}
        volumeMounts: [{name: data, mountPath: /var/lib/postgresql}, {name: scripts, mountPath: /scripts}]
      volumes: [{name: scripts, configMap: {name: db-scripts}}]
  volumeClaimTemplates:
  - metadata: {name: data, labels: {app: db}}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: fast
      resources: {requests: {storage: 10Gi}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: node-agent, namespace: kube-system}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      containers:
      - name: agent
        image: agent:3
        ports: [{containerPort: 9100, hostPort: 9100, name: metrics}, {containerPort: 8125, hostPort: 8125, protocol: UDP}]
        securityContext:
          runAsUser: 0
          seLinuxOptions: {type: spc_t}
          appArmorProfile: {type: Localhost, localhostProfile: agent}
          seccompProfile: {type: Localhost, localhostProfile: profiles/agent.json}
        volumeMounts:
        - {name: logs, mountPath: /var/log, mountPropagation: HostToContainer}
        - {name: token, mountPath: /run/token, readOnly: true, recursiveReadOnly: IfPossible}
      volumes:
      - {name: logs, hostPath: {path: /var/log, type: Directory}}
      - name: token
        projected:
          defaultMode: 288
          sources:
          - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 3600}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - secret: {name: agent, items: [{key: key, path: keys/agent}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  generateName: cache-
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: cache, uid: 0b1c, controller: true}]
spec:
  replicas: 2
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec: {containers: [{name: cache, image: redis}]}
---
apiVersion: v1
kind: Pod
metadata: {name: toolbox, labels: {app: toolbox}}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 3600
  hostname: toolbox
  subdomain: tools
  os: {name: linux}
  shareProcessNamespace: true
  dnsPolicy: None
  dnsConfig: {nameservers: [10.0.0.10], searches: [svc.cluster.local], options: [{name: ndots, value: "2"}]}
  hostAliases: [{ip: 10.1.2.3, hostnames: [legacy.example.com]}]
  readinessGates: [{conditionType: example.com/ready}]
  schedulingGates: [{name: example.com/quota}]
  securityContext: {sysctls: [{name: net.core.somaxconn, value: "1024"}]}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
  containers:
  - name: shell
    image: busybox
    terminationMessagePolicy: FallbackToLogsOnError
    resources: {claims: [{name: gpu}], limits: {cpu: 500m}}
    volumeMounts: [{name: info, mountPath: /info}, {name: share, mountPath: /share, subPathExpr: $(POD)}]
    volumeDevices: [{name: raw, devicePath: /dev/xvda}]
  - {name: helper, image: busybox, ports: [{containerPort: 80, hostPort: 8080, hostIP: 127.0.0.1}]}
  volumes:
  - {name: raw, persistentVolumeClaim: {claimName: raw}}
  - {name: share, nfs: {server: nfs.example.com, path: /exports}}
  - {name: vault, csi: {driver: secrets-store.csi.k8s.io, readOnly: true, nodePublishSecretRef: {name: vault}}}
  - name: info
    downwardAPI:
      items:
      - {path: labels, fieldRef: {fieldPath: metadata.labels}}
      - {path: cpu, resourceFieldRef: {containerName: shell, resource: limits.cpu, divisor: 1m}}
  - name: scratch
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {use: scratch}}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shards}
spec:
  completions: 8
  parallelism: 2
  completionMode: Indexed
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  ttlSecondsAfterFinished: 600
  successPolicy: {rules: [{succeededIndexes: "0,2-3", succeededCount: 1}]}
  podFailurePolicy:
    rules:
    - {action: FailIndex, onExitCodes: {containerName: work, operator: In, values: [1, 42]}}
    - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec: {restartPolicy: Never, containers: [{name: work, image: work}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  backoffLimit: 4
  activeDeadlineSeconds: 900
  template:
    metadata: {labels: {app: migrate}}
    spec: {restartPolicy: OnFailure, containers: [{name: migrate, image: shop, args: [migrate]}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "*/15 2-4 * * MON-FRI"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {app: backup}}
    spec:
      backoffLimit: 2
      template:
        spec: {restartPolicy: OnFailure, containers: [{name: backup, image: restic}]}
