{{/* Short enough for a StatefulSet, whose pods get a label of its name and a hash. */}}
{{- define "throng.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-throng") (contains "throng" .Release.Name) -}}
{{- $name | replace "." "-" | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "throng.selector" -}}
app.kubernetes.io/name: throng
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "throng.labels" -}}
{{ include "throng.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}
