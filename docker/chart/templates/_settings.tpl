{{/* The variables of `throng serve` that hold no secret, as a map. */}}
{{- define "throng.settings" -}}
{{- $name := include "throng.name" . -}}
{{- $service := printf "%s.%s" $name .Release.Namespace -}}
{{- $pod := printf "$(POD_NAME).%s-pods.%s.svc" $name .Release.Namespace -}}
{{- $host := .Values.cluster.advertiseHost | default $pod -}}
{{- $hosts := list $name $service (print $service ".svc") (print $service ".svc.cluster.local") $host -}}
THRONG_LISTEN: 0.0.0.0:7420
THRONG_HTTP: 0.0.0.0:7421
THRONG_CACHE: /var/cache/throng
THRONG_LOG_FORMAT: json
THRONG_THREADS: {{ .Values.threads | quote }}
THRONG_ALLOW_HOST: {{ concat $hosts .Values.allowHosts | join "," | quote }}
{{- with .Values.allowOrigins }}
THRONG_ALLOW_ORIGIN: {{ join "," . | quote }}
{{- end }}

{{- if and .Values.world.files .Values.world.volume }}
{{- fail "set world.files or world.volume, and not both" }}
{{- else if and .Values.world.files (not (hasKey .Values.world.files .Values.world.file)) }}
{{- fail (printf "world.files has no %s; name the world file in world.file" .Values.world.file) }}
{{- else if or .Values.world.files .Values.world.volume }}
THRONG_WORLD: {{ print "/etc/throng/world/" .Values.world.file | quote }}
{{- end }}

{{- if .Values.tokens.secret }}
THRONG_ACCESS_FILE: /etc/throng/tokens/tokens
{{- else if .Values.tokens.openToAnyone }}
THRONG_OPEN_TO_ANYONE: "true"
{{- else }}
{{- fail "name a Secret in tokens.secret, or set tokens.openToAnyone" }}
{{- end }}

{{- if .Values.tls.secret }}
THRONG_TLS_CERT: /etc/throng/tls/tls.crt
THRONG_TLS_KEY: /etc/throng/tls/tls.key
{{- end }}

{{- with .Values.cluster }}
{{- if .enabled }}
THRONG_DATA: ""
THRONG_CLUSTER: {{ join "," .nats.urls | required "a cluster needs cluster.nats.urls" | quote }}
THRONG_CLUSTER_NAME: {{ .name | default $name | quote }}
THRONG_LEASE: {{ .leaseSeconds | quote }}
THRONG_NATS_REPLICAS: {{ .nats.replicas | quote }}
THRONG_FOLLOW: {{ .follow | quote }}
THRONG_ADVERTISE: {{ print $host ":7420" | quote }}
THRONG_ADVERTISE_HTTP: {{ print $host ":7421" | quote }}
{{- if ne (eq .nats.login "none") (empty .nats.loginSecret) }}
{{- fail "set both cluster.nats.login and cluster.nats.loginSecret, or neither" }}
{{- end }}
{{- if eq .nats.login "credentials" }}
THRONG_NATS_CREDENTIALS: /etc/throng/nats-login/nats.creds
{{- end }}
{{- if .nats.caSecret }}
THRONG_NATS_CA: /etc/throng/nats-ca/ca.crt
{{- end }}
{{- if .nats.certificateSecret }}
THRONG_NATS_CERT: /etc/throng/nats-certificate/tls.crt
THRONG_NATS_KEY: /etc/throng/nats-certificate/tls.key
{{- end }}
{{- else }}
THRONG_DATA: /var/lib/throng
{{- /* Half of the volume, which leaves room for the log that is being written. */}}
THRONG_RETAIN: {{ mul $.Values.persistence.sizeGiB 512 }}MiB
{{- end }}
{{- end }}
{{- end -}}

{{/* The Secrets that are mounted, by their folders in /etc/throng. */}}
{{- define "throng.secrets" -}}
{{- $all := dict "tokens" .Values.tokens.secret "tls" .Values.tls.secret -}}
{{- if .Values.cluster.enabled -}}
{{- with .Values.cluster.nats -}}
{{- $all = merge $all (dict "nats-ca" .caSecret "nats-certificate" .certificateSecret
                            "nats-login" (ternary .loginSecret "" (eq .login "credentials"))) -}}
{{- end -}}
{{- end -}}
{{- range $folder, $secret := $all }}
{{- if $secret }}
{{ $folder }}: {{ quote $secret }}
{{- end }}
{{- end }}
{{- end -}}
