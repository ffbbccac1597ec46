package dev.spanmint;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.span.Recorder;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import io.opentelemetry.api.OpenTelemetry;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Creates GenAI spans. Make one for the application and share it: it is thread-safe.
 *
 * <pre>{@code
 * String reply = spanmint.agent("helper").call(agent ->
 *     spanmint.chat("anthropic", "claude-sonnet-5").call(chat -> {
 *       chat.inputTokens(512).outputTokens(41);
 *       return "...";
 *     }));
 * }</pre>
 *
 * <p>A fault while recording is logged once, to the {@code dev.spanmint} system logger, and never
 * reaches the caller.
 */
public final class Spanmint extends Recorder.Holder {

  Spanmint(Recorder recorder) {
    super(recorder);
  }

  /** Returns an instance with the default settings, and those that the environment gives. */
  public static Spanmint create(OpenTelemetry openTelemetry) {
    return builder(openTelemetry).build();
  }

  /** Returns a builder, for settings other than the defaults. */
  public static SpanmintBuilder builder(OpenTelemetry openTelemetry) {
    return new SpanmintBuilder(requireNonNull(openTelemetry, "openTelemetry"));
  }

  /** Returns an instance that records nothing, for tests. */
  public static Spanmint noop() {
    return create(OpenTelemetry.noop());
  }

  /** Tells whether this was made from an {@code OpenTelemetry} that records nothing. */
  public boolean isNoop() {
    return recorder.noop;
  }

  /** Returns the {@code OpenTelemetry} that this was made from. */
  public OpenTelemetry openTelemetry() {
    return recorder.openTelemetry;
  }

  /** Returns the edition of the conventions that is emitted. */
  public Conventions conventions() {
    return Conventions.of(recorder.edition);
  }

  /**
   * Returns the date of the list prices behind cost estimates: that of the bundled table, or of the
   * price file that replaces it.
   */
  public LocalDate priceTableDate() {
    return recorder.prices.tableDate();
  }

  /** Describes a scope that gives the spans in it ids, attributes or a capture setting. */
  public ScopeBuilder scope() {
    return new ScopeBuilder(recorder);
  }

  /** Describes an {@code invoke_agent} span: work in which a model picks the next step. */
  public AgentSpan.Builder agent(String name) {
    return new AgentSpan.Builder(recorder, name);
  }

  /** Describes an {@code invoke_workflow} span: work in which your code picks the next step. */
  public FlowSpan.Builder flow(String name) {
    return new FlowSpan.Builder(recorder, name);
  }

  /** Describes one step of a flow, whose id is also its type. */
  public StepSpan.Builder step(String id) {
    return step(id, id);
  }

  /** Describes one step of a flow. The type names the span. */
  public StepSpan.Builder step(String id, String type) {
    return new StepSpan.Builder(recorder, id, type);
  }

  /** Describes an {@code execute_tool} span. */
  public ToolSpan.Builder tool(String name) {
    return new ToolSpan.Builder(recorder, name);
  }

  /** Describes a {@code chat} call to a model. Null stands for unknown. */
  public ChatSpan.Builder chat(@Nullable String provider, @Nullable String model) {
    return inference(GenAiOperationNameValues.CHAT, provider, model);
  }

  /** Describes a {@code text_completion} call to a model. Null stands for unknown. */
  public ChatSpan.Builder textCompletion(@Nullable String provider, @Nullable String model) {
    return inference(GenAiOperationNameValues.TEXT_COMPLETION, provider, model);
  }

  /** Describes a {@code generate_content} call to a model. Null stands for unknown. */
  public ChatSpan.Builder generateContent(@Nullable String provider, @Nullable String model) {
    return inference(GenAiOperationNameValues.GENERATE_CONTENT, provider, model);
  }

  /** Describes an {@code embeddings} call to a model. Null stands for unknown. */
  public EmbeddingsSpan.Builder embeddings(@Nullable String provider, @Nullable String model) {
    return new EmbeddingsSpan.Builder(recorder).provider(provider).model(model);
  }

  /** Describes a {@code retrieval} span: a search of an index or a store, if known by its id. */
  public RetrievalSpan.Builder retrieval(@Nullable String dataSource) {
    return new RetrievalSpan.Builder(recorder, dataSource);
  }

  /** Describes a {@code guardrail} span: a check on input or output. */
  public GuardrailSpan.Builder guardrail(String name) {
    return new GuardrailSpan.Builder(recorder, name);
  }

  /**
   * Describes any other operation: {@code plan}, {@code create_agent}, a memory operation such as
   * {@code search_memory}, or one of your own such as {@code rerank}.
   */
  public OperationSpan.Builder operation(String name) {
    return new OperationSpan.Builder(recorder, name);
  }

  /** Describes the result of judging a reply, by a measure such as {@code relevance}. */
  public Evaluation evaluation(String name) {
    return new Evaluation(recorder, name);
  }

  private ChatSpan.Builder inference(
      String operation, @Nullable String provider, @Nullable String model) {
    return new ChatSpan.Builder(recorder, operation).provider(provider).model(model);
  }
}
