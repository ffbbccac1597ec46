// Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
package dev.spanmint.semconv;

import static io.opentelemetry.api.common.AttributeKey.booleanKey;
import static io.opentelemetry.api.common.AttributeKey.doubleKey;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;

import io.opentelemetry.api.common.AttributeKey;

/** Spanmint's own keys, for what the conventions do not cover. */
public final class SpanmintAttributes {

  /** True if a stream was dropped without being finished or closed. */
  public static final AttributeKey<Boolean> ABANDONED = booleanKey("spanmint.abandoned");

  /** True if the work below this span cost more than its budget. */
  public static final AttributeKey<Boolean> BUDGET_EXCEEDED =
      booleanKey("spanmint.budget.exceeded");

  /** The budget of an agent or a flow, in US dollars. */
  public static final AttributeKey<Double> BUDGET_LIMIT_USD =
      doubleKey("spanmint.budget.limit_usd");

  /** True if the work was cancelled. */
  public static final AttributeKey<Boolean> CANCELLED = booleanKey("spanmint.cancelled");

  /** True if captured content was cut to fit the limit. */
  public static final AttributeKey<Boolean> CONTENT_TRUNCATED =
      booleanKey("spanmint.content.truncated");

  /** Who says what a call cost. */
  public static final AttributeKey<String> COST_SOURCE = stringKey("spanmint.cost.source");

  /** What one model call, tool call or retrieval cost, in US dollars. */
  public static final AttributeKey<Double> COST_USD = doubleKey("spanmint.cost_usd");

  /** The application's code for the flow. */
  public static final AttributeKey<String> FLOW_CODE = stringKey("spanmint.flow.code");

  /** The id of a step in a flow. */
  public static final AttributeKey<String> FLOW_NODE_ID = stringKey("spanmint.flow.node.id");

  /** The kind of a step in a flow. */
  public static final AttributeKey<String> FLOW_NODE_TYPE = stringKey("spanmint.flow.node.type");

  /** How a flow or step ended. */
  public static final AttributeKey<String> FLOW_OUTCOME = stringKey("spanmint.flow.outcome");

  /** True if the guardrail refused what it was given. */
  public static final AttributeKey<Boolean> GUARDRAIL_BLOCKED =
      booleanKey("spanmint.guardrail.blocked");

  /** What all model calls, tools and retrievals below this span cost, in US dollars. */
  public static final AttributeKey<Double> TOTAL_COST_USD = doubleKey("spanmint.total.cost_usd");

  /** The input tokens of all model calls below this span. */
  public static final AttributeKey<Long> TOTAL_INPUT_TOKENS =
      longKey("spanmint.total.input_tokens");

  /** The output tokens of all model calls below this span. */
  public static final AttributeKey<Long> TOTAL_OUTPUT_TOKENS =
      longKey("spanmint.total.output_tokens");

  /** True if the totals hold only the part that is known. */
  public static final AttributeKey<Boolean> TOTAL_PARTIAL = booleanKey("spanmint.total.partial");

  /** How many model calls below this span have no known cost. */
  public static final AttributeKey<Long> TOTAL_UNPRICED_CALLS =
      longKey("spanmint.total.unpriced_calls");

  /** Why a model call has no cost. */
  public static final AttributeKey<String> UNPRICED_REASON = stringKey("spanmint.unpriced_reason");

  /** True if token counts here or below are estimates. */
  public static final AttributeKey<Boolean> USAGE_ESTIMATED =
      booleanKey("spanmint.usage.estimated");

  private SpanmintAttributes() {}

  /** The well-known values of {@link #COST_SOURCE}. */
  public static final class CostSourceValues {
    public static final String PROVIDER = "provider";
    public static final String TABLE = "table";
    public static final String USER = "user";

    private CostSourceValues() {}
  }

  /** The well-known values of {@link #FLOW_OUTCOME}. */
  public static final class FlowOutcomeValues {
    public static final String SUCCESS = "success";
    public static final String ERROR = "error";

    private FlowOutcomeValues() {}
  }
}
