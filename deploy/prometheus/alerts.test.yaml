# Run with: promtool test rules deploy/prometheus/alerts.test.yaml
# Samples are a minute apart. Each test lists all of ALERTS, so an alert that it does not expect fails it.
rule_files: [alerts.yaml]
tests:
  - name: healthy, with an old 500, a failed scrape, some trouble below each threshold, and broken neighbours
    interval: 1m
    input_series:
      - { series: 'up{job="j", instance="a"}', values: 1x19 0 1x9 }
      - { series: 'flipflop_build_info{job="j", instance="a"}', values: 1x19 stale 1x9 }
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="500"}', values: 1x19 stale 1x9 }
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="200"}', values: 0+100x30 }
      - { series: 'flipflop_rejections_total{job="j", instance="a", resource="queue"}', values: 0+4x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="optimal"}', values: 0+91x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="feasible"}', values: 0+9x30 }
      - { series: 'flipflop_request_duration_seconds_bucket{job="j", instance="a", route="/v1/solve", le="5"}', values: 0+91x30 }
      - { series: 'flipflop_request_duration_seconds_bucket{job="j", instance="a", route="/v1/solve", le="5.5"}', values: 0+96x30 }
      - { series: 'flipflop_request_duration_seconds_count{job="j", instance="a", route="/v1/solve"}', values: 0+100x30 }
      - { series: 'flipflop_api_keys{job="j", instance="a"}', values: 1x30 }
      - { series: 'process_start_time_seconds{job="j", instance="a"}', values: -9000x30 }
      - { series: 'process_open_fds{job="j", instance="a"}', values: 790x30 }
      - { series: 'process_max_fds{job="j", instance="a"}', values: 1000x30 }
      - { series: 'process_open_fds{job="j", instance="other"}', values: 999x30 }
      - { series: 'process_max_fds{job="j", instance="other"}', values: 1000x30 }
      - { series: 'up{job="j", instance="another"}', values: 0x30 }
    promql_expr_test: &none_ever_fired
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 30m, exp_samples: [] }

  - name: idle
    interval: 1m
    input_series:
      - { series: 'up{job="j", instance="a"}', values: 1x30 }
      - &replica { series: 'flipflop_build_info{job="j", instance="a"}', values: 1x30 }
      - &probes { series: 'flipflop_requests_total{job="j", instance="a", route="/readyz", status="200"}', values: 0+30x30 }
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="503"}', values: 9x30 }
      - { series: 'flipflop_rejections_total{job="j", instance="a", resource="queue"}', values: 9x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="unknown"}', values: 9x30 }
      - { series: 'flipflop_request_duration_seconds_bucket{job="j", instance="a", route="/v1/solve", le="5.5"}', values: 0x30 }
      - { series: 'flipflop_request_duration_seconds_count{job="j", instance="a", route="/v1/solve"}', values: 18x30 }
    promql_expr_test: *none_ever_fired

  - name: the first 500 on a, a later one on b, and the first since a restart on c
    interval: 1m
    input_series:
      - *replica
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="500"}', values: _x15 1x15 }
      - { series: 'flipflop_requests_total{job="j", instance="b", route="/v1/solve", status="500"}', values: 1x14 2x15 }
      - { series: 'flipflop_requests_total{job="j", instance="c", route="/v1/solve", status="500"}', values: 1x13 stale 1x15 }
      - { series: 'process_start_time_seconds{job="j", instance="c"}', values: -9000x13 840x16 }
    promql_expr_test:
      - expr: &firing count by (alertname, instance, resource) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="FlipflopInternalErrors", instance="a"}', value: 1 }
          - { labels: '{alertname="FlipflopInternalErrors", instance="b"}', value: 1 }
          - { labels: '{alertname="FlipflopInternalErrors", instance="c"}', value: 1 }
      - { expr: *firing, eval_time: 26m, exp_samples: [] }

  - name: just above each threshold
    interval: 1m
    input_series:
      - *replica
      - *probes
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="200"}', values: 0+94x30 }
      - { series: 'flipflop_requests_total{job="j", instance="a", route="/v1/solve", status="503"}', values: 0+6x30 }
      - { series: 'flipflop_rejections_total{job="j", instance="a", resource="queue"}', values: 0+6x30 }
      - { series: 'flipflop_rejections_total{job="j", instance="a", resource="memory"}', values: 0x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="optimal"}', values: 0+84x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="feasible"}', values: 0+5x30 }
      - { series: 'flipflop_solves_total{job="j", instance="a", status="unknown"}', values: 0+5x30 }
      - { series: 'flipflop_request_duration_seconds_bucket{job="j", instance="a", route="/v1/solve", le="5.5"}', values: 0+94x30 }
      - { series: 'flipflop_request_duration_seconds_count{job="j", instance="a", route="/v1/solve"}', values: 0+100x30 }
      - { series: 'flipflop_api_keys{job="j", instance="a"}', values: 1x9 0x20 }
      - { series: 'process_open_fds{job="j", instance="a"}', values: 810x30 }
      - { series: 'process_max_fds{job="j", instance="a"}', values: 1000x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="FlipflopRefusingRequests", resource="queue"}', value: 1 }
          - { labels: '{alertname="FlipflopSearchesCutShort"}', value: 1 }
          - { labels: '{alertname="FlipflopSlowSolves", instance="a"}', value: 1 }
          - { labels: '{alertname="FlipflopNoApiKeys", instance="a"}', value: 1 }
          - { labels: '{alertname="FlipflopOpenFilesNearLimit", instance="a"}', value: 1 }

  - name: one replica goes down, and then the other
    interval: 1m
    input_series:
      - { series: 'up{job="j", instance="a"}', values: 1x4 0x25 }
      - { series: 'flipflop_build_info{job="j", instance="a"}', values: 1x4 stale }
      - { series: 'flipflop_build_info{job="j", instance="b"}', values: 1x19 stale }
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - &down { labels: '{alertname="FlipflopReplicaDown", instance="a"}', value: 1 }
      - expr: *firing
        eval_time: 30m
        exp_samples: [*down, { labels: '{alertname="FlipflopAbsent"}', value: 1 }]
