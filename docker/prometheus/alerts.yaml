# `page` means that players can tell, or that a world is at risk. `warn` can wait for the morning.
groups:
  - name: throng-server
    rules:
      - alert: ThrongDown
        expr: up{job=~"throng.*"} == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      # A server that is loading is at tick 0, and a standby leads no zone. Neither is stalled.
      - alert: ThrongStalled
        expr: |
          (changes(throng_tick[1m]) == 0 and throng_tick > 0 and throng_paused == 0)
          unless on (job, instance)
          (throng_zones unless on (job, instance) throng_zone_leader == 1)
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} has stopped ticking, and is not paused"

      - alert: ThrongOverloaded
        expr: rate(throng_tick_overruns_total[5m]) / rate(throng_tick_duration_seconds_count[5m]) > 0.1
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "Over a tenth of the ticks of {{ $labels.instance }} outlast their period"

      - alert: ThrongRefusingClients
        expr: increase(throng_disconnections_total{code=~"server_full|too_slow"}[5m]) > 0
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} has ended connections as {{ $labels.code }}"

  - name: throng-cluster
    rules:
      # Longer than a failover, which takes up to two leases.
      - alert: ThrongZoneUnheld
        expr: max by (job) (throng_zones_unheld and throng_nats_reachable == 1) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.job }} has zones that no worker leads: {{ $value }}"

      - alert: ThrongNatsUnreachable
        expr: throng_nats_reachable == 0
        for: 30s
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot reach NATS, so it acknowledges nothing"

      - alert: ThrongStandbyDiverged
        expr: increase(throng_standby_divergences_total[15m]) > 0
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} got another hash than a zone's leader logged"

      - alert: ThrongNoStandby
        expr: max by (job) (throng_standbys and throng_nats_reachable == 1) == 0
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.job }} has no spare worker to take a zone over"

      - alert: ThrongZonesFlapping
        expr: sum by (job) (increase(throng_zone_losses_total[15m])) > 3
        labels: {severity: warn}
        annotations:
          summary: "The workers of {{ $labels.job }} keep losing their leases"

      - alert: ThrongBorderStuck
        expr: |
          throng_handovers_waiting > 0
          unless on (job, instance) increase(throng_handovers_total{direction="out"}[2m]) > 0
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "NPCs wait at a border of {{ $labels.instance }}, and none gets across"
