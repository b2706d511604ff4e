apiVersion: example.com/v1
kind: Cache
metadata: {name: sessions, namespace: default}
spec:
  replicas: 2
  resources:
    requests: {cpu: "0.5", memory: 1024Mi}
  tolerations:
    - {key: cache, operator: Exists}
