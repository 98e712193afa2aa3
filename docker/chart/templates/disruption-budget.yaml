apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "throng.name" . }}
  labels: {{- include "throng.labels" . | nindent 4 }}
spec:
  maxUnavailable: {{ .Values.maxUnavailable }}
  selector:
    matchLabels: {{- include "throng.selector" . | nindent 6 }}
