# What the other two leave at its default. `./run deep chart` only validates this.
image: {repository: games/throng, tag: "1", pullPolicy: Always, pullSecrets: [pull]}
world:
  volume: {persistentVolumeClaim: {claimName: levels}}
  file: valley/world.yaml
tokens: {openToAnyone: true}
allowHosts: [npcs.example]
allowOrigins: ["https://tools.example"]
cluster:
  enabled: true
  name: valley
  follow: 0
  advertiseHost: $(POD_IP)
  nats:
    urls: ["nats://nats-0:4222", "nats://nats-1:4222"]
    login: credentials
    loginSecret: nats-login
maxUnavailable: 0
service: {type: LoadBalancer, annotations: {team: npcs}}
settings: {THRONG_KEYFRAME_EVERY: "600"}
podAnnotations: {prometheus.io/scrape: "false"}
nodeSelector: {pool: games}
tolerations: [{key: games, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]
priorityClassName: games
