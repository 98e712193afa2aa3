apiVersion: v2
name: throng
description: A headless, deterministic NPC server, alone or as a cluster of zones on NATS
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
