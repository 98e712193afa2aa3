{{- $name := include "throng.name" . }}
{{- $cluster := .Values.cluster }}
{{- $scheme := ternary "HTTP" "HTTPS" (empty .Values.tls.secret) }}
{{- $settings := include "throng.settings" . | fromYaml }}
{{- $secrets := include "throng.secrets" . | fromYaml }}
{{- $has_world := or .Values.world.files .Values.world.volume }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "throng.labels" . | nindent 4 }}
spec:
  serviceName: {{ $name }}-pods
  replicas: {{ ternary $cluster.workers 1 $cluster.enabled }}
  # Workers start together. An upgrade still replaces one at a time.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "throng.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "throng.labels" . | nindent 8 }}
      annotations:
        {{- $own := dict "checksum/world" (toJson .Values.world.files | sha256sum)
                         "prometheus.io/scrape" "true" "prometheus.io/port" "7421"
                         "prometheus.io/scheme" (lower $scheme) }}
        {{- mergeOverwrite $own .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      # SIGTERM is the drain, so no hook is needed.
      terminationGracePeriodSeconds: {{ .Values.drainSeconds }}
      automountServiceAccountToken: false
      # They would set variables that begin with THRONG_, as the server's own do.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      # Hashes agree only among x86-64 machines.
      nodeSelector:
        {{- merge (dict "kubernetes.io/arch" "amd64") .Values.nodeSelector | toYaml | nindent 8 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "throng.selector" . | nindent 14 }}
      {{- range $key, $value := pick .Values "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: throng
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            {{- range $variable, $value := mergeOverwrite $settings .Values.settings }}
            - {name: {{ $variable }}, value: {{ quote $value }}}
            {{- end }}
            {{- if $cluster.enabled }}
            {{- $logins := dict "token" (dict "THRONG_NATS_TOKEN" "token")
                  "password" (dict "THRONG_NATS_USER" "user" "THRONG_NATS_PASSWORD" "password") }}
            {{- range $variable, $key := get $logins $cluster.nats.login | default dict }}
            - name: {{ $variable }}
              valueFrom:
                secretKeyRef: {name: {{ quote $cluster.nats.loginSecret }}, key: {{ $key }}}
            {{- end }}
            {{- end }}
          ports:
            - {name: tcp, containerPort: 7420}
            - {name: web, containerPort: 7421}
          # It answers from the start, so neither a long bake nor a wait for NATS gets a pod killed.
          livenessProbe:
            httpGet: {path: /healthz, port: web, scheme: {{ $scheme }}}
            initialDelaySeconds: 5
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: web, scheme: {{ $scheme }}}
            periodSeconds: 3
            timeoutSeconds: 3
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /var/cache/throng}
            # For `throng replay`, which copies a zone's log there.
            - {name: tmp, mountPath: /tmp}
            {{- if not $cluster.enabled }}
            - {name: data, mountPath: /var/lib/throng}
            {{- end }}
            {{- if $has_world }}
            - {name: world, mountPath: /etc/throng/world, readOnly: true}
            {{- end }}
            {{- range $folder, $_ := $secrets }}
            - {name: {{ $folder }}, mountPath: /etc/throng/{{ $folder }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        {{- if $has_world }}
        - name: world
          {{- .Values.world.volume | default (dict "configMap" (dict "name" $name)) | toYaml | nindent 10 }}
        {{- end }}
        {{- range $folder, $secret := $secrets }}
        - {name: {{ $folder }}, secret: {secretName: {{ quote $secret }}, defaultMode: 0440}}
        {{- end }}
  {{- if not $cluster.enabled }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.persistence.sizeGiB }}Gi}
  {{- end }}
