image:
  # Build docker/Dockerfile, and push it to where your nodes can pull it.
  repository: throng
  # Empty for the chart's own release.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# With neither `files` nor `volume`, it serves the demo.
world:
  # Names and texts, for a ConfigMap, which holds at most 1 MiB. A change restarts the pods.
  files: {}
  # Or any source of a volume, for a world with large levels: {persistentVolumeClaim: {claimName: X}}
  volume: {}
  # The world file among those.
  file: world.yaml

tokens:
  # A Secret whose key `tokens` has lines of ROLE TOKEN. It is read when a pod starts.
  secret: ""
  # Instead of that, makes an admin of anyone who can reach a pod.
  openToAnyone: false

tls:
  # A Secret of the type kubernetes.io/tls, for both ports.
  secret: ""

# For WebSockets: names besides the Service's and the pod's own, and sites whose pages may connect.
allowHosts: []
allowOrigins: []

# Without this it is one server, which keeps its log on `persistence`.
cluster:
  enabled: false
  # One for each zone of the world, and at least one more to stand by.
  workers: 2
  # Empty for the release's name. Clusters on one NATS need different names.
  name: ""
  leaseSeconds: 10
  # Zones that a standby follows at once.
  follow: 8
  # The host that clients are sent to for a pod's zone. It may hold $(POD_NAME) and $(POD_IP).
  # Empty for the pod's name in the cluster's DNS.
  advertiseHost: ""
  nats:
    urls: []
    # Copies of each stream.
    replicas: 3
    # How to log in: none, credentials, token or password. The Secret has the key `nats.creds`,
    # or `token`, or `user` and `password`.
    login: none
    loginSecret: ""
    # A Secret whose `ca.crt` has signed the certificates of NATS.
    caSecret: ""
    # A Secret of the type kubernetes.io/tls, if NATS asks its clients for certificates.
    certificateSecret: ""

persistence:
  # The claim outlives the release. Its size cannot be changed by an upgrade.
  sizeGiB: 20
  # Empty for the cluster's default.
  storageClass: ""

# A node's cores are not the pod's, so keep this at the request for CPU.
threads: 2
# There is no limit on CPU, as a throttled tick is a late one.
resources:
  requests: {cpu: "2", memory: 1Gi}
  limits: {memory: 1Gi}

# For the closing keyframe, and in a cluster the hand-over of the zone.
drainSeconds: 120
# Pods that an eviction may take at once. With 0 a node cannot be drained until you delete the pod.
maxUnavailable: 1

service:
  type: ClusterIP
  annotations: {}

# More variables of `throng serve`, which win over the chart's: {THRONG_KEYFRAME_EVERY: "600"}
settings: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
