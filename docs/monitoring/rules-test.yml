# promtool test rules rules-test.yml
rule_files: [rules.yml]
group_eval_order: [spanmint-counters, spanmint-alerts]
tests:
  - name: A first overrun alerts, and the alert ends
    interval: 1m
    input_series:
      - {series: 'spanmint_budget_overruns_total{gen_ai_agent_name="support", tenant_id="acme"}', values: _ _ 1x30}
    alert_rule_test:
      - {alertname: SpanmintBudgetOverrun, eval_time: 1m}
      - alertname: SpanmintBudgetOverrun
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, gen_ai_agent_name: support, tenant_id: acme}
            exp_annotations: {summary: "Turns of support over budget in 15 minutes: 1"}
      - {alertname: SpanmintBudgetOverrun, eval_time: 18m}

  - name: Each dollar counts once
    interval: 1m
    input_series:
      - {series: 'spanmint_client_cost_total{tenant_id="new"}', values: _ 11x20}
      - {series: 'spanmint_client_cost_total{tenant_id="restarted"}', values: _ 3 4 1 2x17}
      - {series: 'spanmint_client_cost_total{tenant_id="unreachable"}', values: _ 6 stale _x10 7x7}
      - {series: 'spanmint_client_cost_total{tenant_id="older-than-the-rules"}', values: 500 501x19}
      - {series: 'spanmint_client_cost_total{tenant_id="two-pods", instance="a"}', values: _ 2 3 stale}
      - {series: 'spanmint_client_cost_total{tenant_id="two-pods", instance="b"}', values: _ _ _ 5x17}
    promql_expr_test:
      - expr: sum by (tenant_id) (sum_over_time(spanmint:counter:gain{counter="cost_usd"}[1h]))
        eval_time: 20m
        exp_samples:
          - {labels: '{tenant_id="new"}', value: 11}
          - {labels: '{tenant_id="restarted"}', value: 6}
          - {labels: '{tenant_id="unreachable"}', value: 7}
          - {labels: '{tenant_id="older-than-the-rules"}', value: 1}
          - {labels: '{tenant_id="two-pods"}', value: 8}
    alert_rule_test:
      - alertname: SpanmintHighSpend
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, tenant_id: new}
            exp_annotations: {summary: "Spent in an hour: $11.00"}

  - name: Under Spring Boot, a framework's meter of the same name is left out
    interval: 1m
    input_series:
      - {series: 'spanmint_client_token_usage_sum{job="boot", gen_ai_token_type="input"}', values: _ 100}
      - {series: 'gen_ai_client_token_usage_sum{job="boot", gen_ai_token_type="input", theirs="yes"}', values: _ 90}
      - {series: 'gen_ai_client_token_usage_sum{job="sdk", gen_ai_token_type="input"}', values: _ 7}
      - {series: 'spanmint_client_operation_duration_seconds_bucket{job="boot", gen_ai_request_model="m", le="+Inf"}', values: _ 2}
      - {series: 'gen_ai_client_operation_duration_seconds_bucket{job="boot", gen_ai_request_model="m", le="+Inf", theirs="yes"}', values: _ 3}
    promql_expr_test:
      - expr: sum by (job, counter) (spanmint:counter:gain)
        eval_time: 1m
        exp_samples:
          - {labels: '{job="boot", counter="input_tokens"}', value: 100}
          - {labels: '{job="sdk", counter="input_tokens"}', value: 7}
          - {labels: '{job="boot", counter="model_seconds_bucket"}', value: 2}

  - name: Unpriced calls, failing tools and slow streams alert, and healthy ones do not
    interval: 1m
    input_series:
      - {series: 'spanmint_client_unpriced_calls_total{gen_ai_request_model="m", spanmint_unpriced_reason="unknown_model"}', values: _ 1x10}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{gen_ai_tool_name="track"}', values: 0+1x10}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{gen_ai_tool_name="track", error_type="Busy"}', values: 0+1x10}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{gen_ai_tool_name="search"}', values: 0+9x10}
      - {series: 'gen_ai_execute_tool_duration_seconds_count{gen_ai_tool_name="search", error_type="Busy"}', values: 0+1x10}
      - {series: 'gen_ai_client_operation_time_to_first_chunk_seconds_bucket{gen_ai_request_model="slow", le="10.24"}', values: 0+1x10}
      - {series: 'gen_ai_client_operation_time_to_first_chunk_seconds_bucket{gen_ai_request_model="slow", le="+Inf"}', values: 0+2x10}
      - {series: 'gen_ai_client_operation_time_to_first_chunk_seconds_bucket{gen_ai_request_model="quick", le="1.28"}', values: 0+2x10}
      - {series: 'gen_ai_client_operation_time_to_first_chunk_seconds_bucket{gen_ai_request_model="quick", le="+Inf"}', values: 0+2x10}
    alert_rule_test:
      - alertname: SpanmintUnpricedCalls
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: info, gen_ai_request_model: m, spanmint_unpriced_reason: unknown_model}
            exp_annotations: {summary: "Spend and budgets leave out m: unknown_model"}
      - {alertname: SpanmintToolErrors, eval_time: 5m}
      - alertname: SpanmintToolErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, gen_ai_tool_name: track}
            exp_annotations: {summary: track fails 50% of its calls}
      - alertname: SpanmintSlowFirstChunk
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, gen_ai_request_model: slow}
            exp_annotations: {summary: One stream in 20 from slow takes over 10 s to start}
