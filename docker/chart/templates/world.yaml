{{- with .Values.world.files }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "throng.name" $ }}
  labels: {{- include "throng.labels" $ | nindent 4 }}
data: {{- toYaml . | nindent 2 }}
{{- end }}
