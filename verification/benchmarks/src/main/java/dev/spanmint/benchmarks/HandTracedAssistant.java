package dev.spanmint.benchmarks;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.COST_SOURCE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Emits what Spanmint does, as cheaply as a careful engineer would: constant names and series, a
 * price in the source, and a turn's state in the context.
 */
class HandTracedAssistant extends Assistant {
  private static final ContextKey<Turn> TURN = ContextKey.named("turn");

  private final Tracer tracer;
  private final @Nullable HandMetrics metrics;

  private static final class Turn {
    final String conversation;
    long input;
    long output;
    double cost;

    Turn(String conversation) {
      this.conversation = conversation;
    }

    synchronized void add(Reply reply, double dollars) {
      input += reply.inputTokens();
      output += reply.outputTokens();
      cost += dollars;
    }
  }

  HandTracedAssistant(OpenTelemetry openTelemetry, boolean withMetrics) {
    tracer = openTelemetry.getTracer("by-hand");
    metrics = withMetrics ? new HandMetrics(openTelemetry.getMeter("by-hand")) : null;
  }

  @Override
  public String ask(String conversation, String question) {
    Span span =
        tracer
            .spanBuilder("invoke_agent assistant")
            .setAttribute(GEN_AI_OPERATION_NAME, "invoke_agent")
            .setAttribute(GEN_AI_AGENT_NAME, "assistant")
            .setAttribute(GEN_AI_PROVIDER_NAME, "anthropic")
            .setAttribute(GEN_AI_CONVERSATION_ID, conversation)
            .startSpan();
    Turn turn = new Turn(conversation);
    long start = startTime();
    try (Scope scope = Context.current().with(span).with(TURN, turn).makeCurrent()) {
      String answer = super.ask(conversation, question);
      span.setAttribute(TOTAL_INPUT_TOKENS, turn.input);
      span.setAttribute(TOTAL_OUTPUT_TOKENS, turn.output);
      span.setAttribute(TOTAL_COST_USD, turn.cost);
      if (metrics != null) {
        metrics.agent(start);
      }
      return answer;
    } catch (RuntimeException failure) {
      throw failed(span, failure);
    } finally {
      span.end();
    }
  }

  @Override
  public Reply chat(String prompt) {
    Turn turn = Context.current().get(TURN);
    SpanBuilder builder =
        tracer
            .spanBuilder("chat claude-sonnet-5")
            .setSpanKind(SpanKind.CLIENT)
            .setAttribute(GEN_AI_OPERATION_NAME, "chat")
            .setAttribute(GEN_AI_PROVIDER_NAME, "anthropic")
            .setAttribute(GEN_AI_REQUEST_MODEL, "claude-sonnet-5");
    if (turn != null) {
      builder.setAttribute(GEN_AI_CONVERSATION_ID, turn.conversation);
    }
    Span span = builder.startSpan();
    long start = startTime();
    try (Scope scope = span.makeCurrent()) {
      Reply reply = super.chat(prompt);
      double cost = (reply.inputTokens() * 2 + reply.outputTokens() * 10) / 1e6;
      span.setAttribute(GEN_AI_USAGE_INPUT_TOKENS, reply.inputTokens());
      span.setAttribute(GEN_AI_USAGE_OUTPUT_TOKENS, reply.outputTokens());
      span.setAttribute(COST_USD, cost);
      span.setAttribute(COST_SOURCE, "table");
      if (turn != null) {
        turn.add(reply, cost);
      }
      if (metrics != null) {
        metrics.chat(start, reply, cost, turn != null);
      }
      return reply;
    } catch (RuntimeException failure) {
      throw failed(span, failure);
    } finally {
      span.end();
    }
  }

  @Override
  public String weather(String city) {
    Turn turn = Context.current().get(TURN);
    SpanBuilder builder =
        tracer
            .spanBuilder("execute_tool get_weather")
            .setAttribute(GEN_AI_OPERATION_NAME, "execute_tool")
            .setAttribute(GEN_AI_TOOL_NAME, "get_weather")
            .setAttribute(GEN_AI_TOOL_TYPE, "function");
    if (turn != null) {
      builder
          .setAttribute(GEN_AI_AGENT_NAME, "assistant")
          .setAttribute(GEN_AI_CONVERSATION_ID, turn.conversation);
    }
    Span span = builder.startSpan();
    long start = startTime();
    try (Scope scope = span.makeCurrent()) {
      String report = super.weather(city);
      if (metrics != null) {
        metrics.tool(start, turn != null);
      }
      return report;
    } catch (RuntimeException failure) {
      throw failed(span, failure);
    } finally {
      span.end();
    }
  }

  private long startTime() {
    return metrics == null ? 0 : System.nanoTime();
  }

  private static RuntimeException failed(Span span, RuntimeException failure) {
    span.setStatus(StatusCode.ERROR).setAttribute(ERROR_TYPE, failure.getClass().getName());
    return failure;
  }
}
