# Where a client first connects. In a cluster any worker says where a zone lives.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "throng.name" . }}
  labels: {{- include "throng.labels" . | nindent 4 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "throng.selector" . | nindent 4 }}
  ports:
    - {name: tcp, port: 7420, targetPort: tcp}
    - {name: web, port: 7421, targetPort: web}
---
# Gives each pod the name that it advertises.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "throng.name" . }}-pods
  labels: {{- include "throng.labels" . | nindent 4 }}
spec:
  clusterIP: None
  # A worker can hold a zone, and be named to clients, before a probe has seen that it is ready.
  publishNotReadyAddresses: true
  selector: {{- include "throng.selector" . | nindent 4 }}
  ports:
    - {name: tcp, port: 7420, targetPort: tcp}
    - {name: web, port: 7421, targetPort: web}
