# Two zones and a standby. `./run deep chart` runs this, with docker/two-zones.yaml as its world.
tokens: {secret: tokens}
tls: {secret: tls}
cluster:
  enabled: true
  workers: 3
  # Long, so that a drain cannot be mistaken for a lapse.
  leaseSeconds: 60
  nats:
    replicas: 1
    urls: ["tls://nats:4222"]
    login: password
    loginSecret: nats-login
    caSecret: nats-ca
    certificateSecret: nats-certificate
