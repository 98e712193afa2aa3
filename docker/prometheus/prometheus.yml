global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yaml]

# The alerts take each job for one cluster, and know a job of Throng's by its name's first word.
scrape_configs:
  - job_name: throng
    static_configs:
      - targets: ["throng:7421"]
  - job_name: throng-cluster
    static_configs:
      - targets: ["worker-1:7421", "worker-2:7421", "worker-3:7421"]
