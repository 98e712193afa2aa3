# From this folder:
#   echo "THRONG_ADMIN_TOKEN=$(openssl rand -hex 32)" > .env
#   docker compose up                       one server, with the demo
#   docker compose --profile cluster up     and beside it two zones, a standby, NATS and Prometheus
# Every port is published on loopback only.
name: throng

x-throng: &throng
  image: throng
  # The service `throng` builds it, for the workers too.
  pull_policy: never
  restart: unless-stopped
  # For the closing keyframe.
  stop_grace_period: 2m
  read_only: true
  # For `throng replay`, which copies a zone's log there.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-tokens: &tokens
  THRONG_ADMIN_TOKEN: ${THRONG_ADMIN_TOKEN:?write one in docker/.env}
  # These two are passed on only if they are set.
  THRONG_GAME_TOKEN:
  THRONG_OBSERVER_TOKEN:

x-worker: &worker
  <<: *throng
  profiles: [cluster]
  # So a worker also stops before NATS does, and can still hand its zone over.
  depends_on: [nats]
  volumes:
    - ./two-zones.yaml:/etc/throng/world.yaml:ro
    - cache:/var/cache/throng

x-worker-settings: &worker-settings
  <<: *tokens
  THRONG_WORLD: /etc/throng/world.yaml
  THRONG_CLUSTER: nats://nats:4222
  THRONG_NATS_REPLICAS: "1"
  # A worker's log is in NATS, so the image's data folder is turned off.
  THRONG_DATA: ""

services:
  throng:
    <<: *throng
    build: {context: .., dockerfile: docker/Dockerfile}
    environment: *tokens
    ports: ["127.0.0.1:7420:7420", "127.0.0.1:7421:7421"]
    volumes:
      - data:/var/lib/throng
      - cache:/var/cache/throng

  # The workers are alike: two of them claim a zone, and the other stands by.
  worker-1:
    <<: *worker
    environment:
      <<: *worker-settings
      THRONG_ADVERTISE: 127.0.0.1:7430
      THRONG_ADVERTISE_HTTP: 127.0.0.1:7431
    ports: ["127.0.0.1:7430:7420", "127.0.0.1:7431:7421"]
  worker-2:
    <<: *worker
    environment:
      <<: *worker-settings
      THRONG_ADVERTISE: 127.0.0.1:7440
      THRONG_ADVERTISE_HTTP: 127.0.0.1:7441
    ports: ["127.0.0.1:7440:7420", "127.0.0.1:7441:7421"]
  worker-3:
    <<: *worker
    environment:
      <<: *worker-settings
      THRONG_ADVERTISE: 127.0.0.1:7450
      THRONG_ADVERTISE_HTTP: 127.0.0.1:7451
    ports: ["127.0.0.1:7450:7420", "127.0.0.1:7451:7421"]

  nats:
    image: nats:2.9
    profiles: [cluster]
    restart: unless-stopped
    command: [--jetstream, --store_dir, /data]
    volumes: ["nats:/data"]

  prometheus:
    image: prom/prometheus:v2.42.0
    profiles: [cluster]
    restart: unless-stopped
    command: [--config.file=/etc/prometheus/prometheus.yml, --storage.tsdb.path=/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

volumes:
  cache:
  data:
  nats:
  prometheus:
