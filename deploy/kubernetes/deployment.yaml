apiVersion: apps/v1
kind: Deployment
metadata:
  name: flipflop
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than the drain and the grace together.
      terminationGracePeriodSeconds: 20
      containers:
        - name: flipflop
          image: flipflop
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: FLIPFLOP_LOG_FORMAT, value: json }
            - { name: FLIPFLOP_DRAIN_MS, value: "5000" }
            # Without this Secret, no pod starts.
            - name: FLIPFLOP_API_KEY
              valueFrom:
                secretKeyRef: { name: flipflop, key: api-key }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 3
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { cpu: "2", memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
