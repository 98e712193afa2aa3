# promtool test rules alerts.test.yaml
# Each alert meets its fault beside a case that looks like it, and must fire for the fault alone.
rule_files: [alerts.yaml]
evaluation_interval: 15s

tests:
  - name: a server that stays down is reported, but not a restart or another program
    interval: 15s
    input_series:
      - {series: 'up{job="throng", instance="dead"}', values: 1 0x20}
      - {series: 'up{job="throng", instance="restarted"}', values: 1x5 0 0 0 1x10}
      - {series: 'up{job="database", instance="other"}', values: 0x20}
    alert_rule_test:
      - alertname: ThrongDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, job: throng, instance: dead}
            exp_annotations: {summary: dead does not answer}

  - name: a clock that stands is a stall, unless the server is paused, loading or a standby
    interval: 15s
    input_series:
      - {series: 'throng_tick{instance="stuck"}', values: 900x20}
      - {series: 'throng_paused{instance="stuck"}', values: 0x20}
      - {series: 'throng_tick{instance="well"}', values: 900+300x20}
      - {series: 'throng_paused{instance="well"}', values: 0x20}
      - {series: 'throng_tick{instance="paused"}', values: 900x20}
      - {series: 'throng_paused{instance="paused"}', values: 1x20}
      - {series: 'throng_tick{instance="loading"}', values: 0x20}
      - {series: 'throng_paused{instance="loading"}', values: 0x20}
      - {series: 'throng_tick{instance="standby"}', values: 900x20}
      - {series: 'throng_paused{instance="standby"}', values: 0x20}
      - {series: 'throng_zones{instance="standby"}', values: 2x20}
      - {series: 'throng_zone_leader{instance="standby", zone="west"}', values: 0x20}
      - {series: 'throng_tick{instance="leader"}', values: 900x20}
      - {series: 'throng_paused{instance="leader"}', values: 0x20}
      - {series: 'throng_zones{instance="leader"}', values: 2x20}
      - {series: 'throng_zone_leader{instance="leader", zone="west"}', values: 1x20}
    alert_rule_test:
      - alertname: ThrongStalled
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: page, instance: stuck}
            exp_annotations: {summary: "stuck has stopped ticking, and is not paused"}
          - exp_labels: {severity: page, instance: leader}
            exp_annotations: {summary: "leader has stopped ticking, and is not paused"}

  - name: one late tick in five is overload, and one in a hundred is not
    interval: 15s
    input_series:
      - {series: 'throng_tick_duration_seconds_count{instance="busy"}', values: 0+300x40}
      - {series: 'throng_tick_overruns_total{instance="busy"}', values: 0+60x40}
      - {series: 'throng_tick_duration_seconds_count{instance="well"}', values: 0+300x40}
      - {series: 'throng_tick_overruns_total{instance="well"}', values: 0+3x40}
    alert_rule_test:
      - alertname: ThrongOverloaded
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warn, instance: busy}
            exp_annotations: {summary: Over a tenth of the ticks of busy outlast their period}

  - name: a full server is reported, and a stranger's bad token is not
    interval: 15s
    input_series:
      - {series: 'throng_disconnections_total{instance="a", code="server_full"}', values: 0x4 2x30}
      - {series: 'throng_disconnections_total{instance="a", code="unauthorised"}', values: 0+5x35}
    alert_rule_test:
      - alertname: ThrongRefusingClients
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warn, instance: a, code: server_full}
            exp_annotations: {summary: a has ended connections as server_full}
      - {alertname: ThrongRefusingClients, eval_time: 8m}

  - name: a zone that stays without a leader is reported, but not a failover or a stale count
    interval: 15s
    input_series:
      - {series: 'throng_zones_unheld{job="short", instance="a"}', values: 0 2x20}
      - {series: 'throng_nats_reachable{job="short", instance="a"}', values: 1x20}
      - {series: 'throng_zones_unheld{job="failover", instance="b"}', values: 0x6 1 1 0x10}
      - {series: 'throng_nats_reachable{job="failover", instance="b"}', values: 1x20}
      - {series: 'throng_zones_unheld{job="failover", instance="cut"}', values: 2x20}
      - {series: 'throng_nats_reachable{job="failover", instance="cut"}', values: 0x20}
    alert_rule_test:
      - alertname: ThrongZoneUnheld
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, job: short}
            exp_annotations: {summary: "short has zones that no worker leads: 2"}

  - name: losing NATS is reported, and an election among its nodes is not
    interval: 15s
    input_series:
      - {series: 'throng_nats_reachable{instance="cut"}', values: 1 0x10}
      - {series: 'throng_nats_reachable{instance="election"}', values: 1x7 0 1x3}
    alert_rule_test:
      - alertname: ThrongNatsUnreachable
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: page, instance: cut}
            exp_annotations: {summary: "cut cannot reach NATS, so it acknowledges nothing"}

  - name: a single divergence is reported at once
    interval: 15s
    input_series:
      - {series: 'throng_standby_divergences_total{instance="odd"}', values: 0x3 1x4}
      - {series: 'throng_standby_divergences_total{instance="well"}', values: 0x8}
    alert_rule_test:
      - alertname: ThrongStandbyDiverged
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: page, instance: odd}
            exp_annotations: {summary: odd got another hash than a zone's leader logged}

  - name: having no standby is reported, but not for the minutes of an upgrade
    interval: 1m
    input_series:
      - {series: 'throng_standbys{job="bare"}', values: 0x15}
      - {series: 'throng_nats_reachable{job="bare"}', values: 1x15}
      - {series: 'throng_standbys{job="upgrading"}', values: 1x8 0x6}
      - {series: 'throng_nats_reachable{job="upgrading"}', values: 1x15}
    alert_rule_test:
      - alertname: ThrongNoStandby
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warn, job: bare}
            exp_annotations: {summary: bare has no spare worker to take a zone over}

  - name: lost leases are added up over a cluster
    interval: 1m
    input_series:
      - {series: 'throng_zone_losses_total{job="shaky", instance="a"}', values: 0x5 1x3 2x8}
      - {series: 'throng_zone_losses_total{job="shaky", instance="b"}', values: 0x7 1x3 2x6}
      - {series: 'throng_zone_losses_total{job="steady", instance="c"}', values: 0x7 1x10}
    alert_rule_test:
      - alertname: ThrongZonesFlapping
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warn, job: shaky}
            exp_annotations: {summary: The workers of shaky keep losing their leases}

  - name: a queue at a border is a fault only if it does not move
    interval: 15s
    input_series:
      - {series: 'throng_handovers_waiting{instance="stuck"}', values: 3x40}
      - {series: 'throng_handovers_total{instance="stuck", direction="out"}', values: 50x40}
      - {series: 'throng_handovers_total{instance="stuck", direction="in"}', values: 50+9x40}
      - {series: 'throng_handovers_waiting{instance="busy"}', values: 3x40}
      - {series: 'throng_handovers_total{instance="busy", direction="out"}', values: 50+9x40}
    alert_rule_test:
      - alertname: ThrongBorderStuck
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warn, instance: stuck}
            exp_annotations: {summary: "NPCs wait at a border of stuck, and none gets across"}
