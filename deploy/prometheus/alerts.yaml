# Alerts for flipflop. List this file under `rule_files` in Prometheus's configuration.
# The scrape job may have any name: flipflop_build_info tells which targets are replicas.
groups:
  - name: flipflop
    rules:
      - alert: FlipflopInternalErrors
        # A route's series of 500s begins at 1, so increase() misses the first. The second term finds a series
        # that is new on a replica which was already being scraped, and the third any on a replica that is new.
        expr: |
          group by (job, instance, route) (
            increase(flipflop_requests_total{status="500"}[10m]) > 0
            or (
              flipflop_requests_total{status="500"} > 0
              unless flipflop_requests_total{status="500"} offset 10m
              and on (job, instance) flipflop_build_info offset 10m
            ) or (
              flipflop_requests_total{status="500"} > 0
              and on (job, instance) time() - process_start_time_seconds < 600
            )
          )
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} answered {{ $labels.route }} with a 500"
          description: This is a bug. Find status 500 in the log, and report the lines that have its request_id.

      - alert: FlipflopRefusingRequests
        # The probes are left out, as they would thin the share on a quiet service.
        expr: |
          sum by (job, resource) (rate(flipflop_rejections_total[5m]))
            / on (job) group_left
          sum by (job) (rate(flipflop_requests_total{route!~"/healthz|/readyz|/metrics"}[5m]))
            > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 503 for the resource {{ $labels.resource }}"
          description: >-
            For queue or time, add replicas or CPUs. For memory, raise --memory-budget-mb and the container's limit.
            For connections, raise --max-connections. For shutdown, find out why replicas keep stopping.

      - alert: FlipflopSearchesCutShort
        expr: |
          sum by (job) (rate(flipflop_solves_total{status=~"feasible|unknown"}[5m]))
            / sum by (job) (rate(flipflop_solves_total[5m]))
            > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of puzzles end as feasible or unknown"
          description: >-
            If long jobs are waiting, add replicas or CPUs. If the memory budget is nearly all claimed, raise it.
            Otherwise the puzzles need a longer timeout_ms.

      - alert: FlipflopSlowSolves
        # A hard puzzle uses all of its default 5 s, so only an answer that takes over 5.5 s is late.
        expr: |
          1 - sum by (job, instance) (rate(flipflop_request_duration_seconds_bucket{route="/v1/solve", le="5.5"}[5m]))
            / sum by (job, instance) (rate(flipflop_request_duration_seconds_count{route="/v1/solve"}[5m]))
            > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of solves on {{ $labels.instance }} take over 5.5 s"
          description: >-
            Look for a throttled CPU or slow uploads. If callers ask for a timeout_ms above 5,000,
            move this rule to a higher bucket.

      - alert: FlipflopNoApiKeys
        expr: flipflop_api_keys == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has no API key and lets nobody in"
          description: Make the key file readable, with at least one key in it. No restart is needed.

      - alert: FlipflopOpenFilesNearLimit
        expr: process_open_fds / process_max_fds > 0.8 and on (job, instance) flipflop_build_info
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of its limit on open files"
          description: >-
            Most are connections. Look for a client that hoards them, or add replicas,
            or raise --max-connections and the hard limit on open files.

      - alert: FlipflopReplicaDown
        # A target that is down shows no metrics, so it is known by those of the past day.
        expr: up == 0 and on (job, instance) last_over_time(flipflop_build_info[1d])
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          description: Check that it runs and can be reached. If it ended, read its log and look for an out-of-memory kill.

      - alert: FlipflopAbsent
        expr: absent(flipflop_build_info)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Prometheus sees no replica of flipflop
          description: Start the service. If it runs, mend the scrape job that should read its /metrics.
