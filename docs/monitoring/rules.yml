# Prometheus rules for Spanmint's metrics. dashboard.json reads what the first group records.
groups:
  - name: spanmint-counters
    rules:
      # One name for each counter, whatever the edition of the conventions. Where a framework has
      # a meter of the same name, Spring Boot shows ours as spanmint_*, so that comes first.
      # last_over_time keeps what a process counted just before it stopped.
      - record: spanmint:counter:total
        labels: {counter: cost_usd}
        expr: last_over_time(spanmint_client_cost_total[5m])
      - record: spanmint:counter:total
        labels: {counter: unpriced_calls}
        expr: last_over_time(spanmint_client_unpriced_calls_total[5m])
      - record: spanmint:counter:total
        labels: {counter: budget_overruns}
        expr: last_over_time(spanmint_budget_overruns_total[5m])
      - record: spanmint:counter:total
        labels: {counter: input_tokens}
        expr: |
          last_over_time({__name__=~"gen_ai_client_(inference_usage_input_tokens_total|embeddings_operation_input_tokens_sum)"}[5m])
          or on (job, instance) last_over_time(spanmint_client_token_usage_sum{gen_ai_token_type="input"}[5m])
          or on (job, instance) last_over_time(gen_ai_client_token_usage_sum{gen_ai_token_type="input"}[5m])
      - record: spanmint:counter:total
        labels: {counter: output_tokens}
        expr: |
          last_over_time(gen_ai_client_inference_usage_output_tokens_total[5m])
          or on (job, instance) last_over_time(spanmint_client_token_usage_sum{gen_ai_token_type="output"}[5m])
          or on (job, instance) last_over_time(gen_ai_client_token_usage_sum{gen_ai_token_type="output"}[5m])
      - record: spanmint:counter:total
        labels: {counter: cache_read_tokens}
        expr: last_over_time(gen_ai_client_inference_usage_cache_read_input_tokens_total[5m])
      - record: spanmint:counter:total
        labels: {counter: tool_calls}
        expr: last_over_time(gen_ai_execute_tool_duration_seconds_count[5m])
      - record: spanmint:counter:total
        labels: {counter: model_seconds_bucket}
        expr: |
          last_over_time({__name__=~"gen_ai_client_(inference|embeddings)_duration_seconds_bucket"}[5m])
          or on (job, instance) last_over_time(spanmint_client_operation_duration_seconds_bucket{gen_ai_request_model!=""}[5m])
          or on (job, instance) last_over_time(gen_ai_client_operation_duration_seconds_bucket{gen_ai_request_model!=""}[5m])
      - record: spanmint:counter:total
        labels: {counter: first_chunk_seconds_bucket}
        expr: |
          last_over_time({__name__=~"gen_ai_client_(operation|inference)_time_to_first_chunk_seconds_bucket"}[5m])

      # What each counter gained since the last evaluation; sum_over_time adds it up over a window.
      # increase() would miss a series' first sample, and so a first overrun or a tenant's first
      # spend. Here a series that is new, or was reset, gains its whole value.
      - record: spanmint:counter:gain
        expr: |
          sum without (instance) (
            (spanmint:counter:total - last_over_time(spanmint:counter:total[1h] offset 1ms)) >= 0
            or spanmint:counter:total and on () last_over_time(spanmint:rules:loaded[1h])
          )
      # Comes last, so that what was counted before these rules were loaded is no gain.
      - record: spanmint:rules:loaded
        expr: vector(1)

  # Set your own limits, and your own label in place of tenant_id.
  - name: spanmint-alerts
    rules:
      - alert: SpanmintBudgetOverrun
        expr: |
          sum by (job, gen_ai_agent_name, tenant_id) (sum_over_time(spanmint:counter:gain{counter="budget_overruns"}[15m]))
          > 0
        labels: {severity: warning}
        annotations:
          summary: "Turns of {{ $labels.gen_ai_agent_name }} over budget in 15 minutes: {{ $value }}"
      - alert: SpanmintHighSpend
        expr: |
          sum by (job, tenant_id) (sum_over_time(spanmint:counter:gain{counter="cost_usd"}[1h]))
          > 10
        labels: {severity: warning}
        annotations:
          summary: 'Spent in an hour: ${{ printf "%.2f" $value }}'
      - alert: SpanmintUnpricedCalls
        expr: |
          sum by (job, gen_ai_request_model, spanmint_unpriced_reason) (sum_over_time(spanmint:counter:gain{counter="unpriced_calls"}[1h]))
          > 0
        labels: {severity: info}
        annotations:
          summary: "Spend and budgets leave out {{ $labels.gen_ai_request_model }}: {{ $labels.spanmint_unpriced_reason }}"
      - alert: SpanmintToolErrors
        expr: |
          sum by (job, gen_ai_tool_name) (sum_over_time(spanmint:counter:gain{counter="tool_calls", error_type!=""}[15m]))
          / sum by (job, gen_ai_tool_name) (sum_over_time(spanmint:counter:gain{counter="tool_calls"}[15m]))
          > 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.gen_ai_tool_name }} fails {{ humanizePercentage $value }} of its calls"
      - alert: SpanmintSlowFirstChunk
        expr: |
          histogram_quantile(0.95, sum by (job, gen_ai_request_model, le) (sum_over_time(spanmint:counter:gain{counter="first_chunk_seconds_bucket"}[15m])))
          > 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "One stream in 20 from {{ $labels.gen_ai_request_model }} takes over 10 s to start"
