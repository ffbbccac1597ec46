package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_DESCRIPTION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_DATA_SOURCE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.SpanContent;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.extension.BackendProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code invoke_agent} span: work in which a model picks the next step. */
public final class AgentSpan extends InvocationSpan<AgentSpan> {
  private static final AgentSpan NOOP = new AgentSpan(Recorder.NOOP, "");

  private @Nullable String description;
  private @Nullable String provider;
  private @Nullable String model;
  private @Nullable List<ToolDefinition> tools;

  private AgentSpan(Recorder recorder, String name) {
    super(recorder, name, /* isAgent= */ true);
  }

  /** Returns the nearest agent at or above the current span, or one that records nothing. */
  public static AgentSpan current() {
    return Spans.current(AgentSpan.class, NOOP);
  }

  /** Sets the id of the store that the agent draws on. */
  public AgentSpan dataSource(@Nullable String id) {
    return set(GEN_AI_DATA_SOURCE_ID, id);
  }

  /** Records the agent's instructions, if content is captured. */
  public AgentSpan systemInstructions(String instructions) {
    if (content != null) {
      content.instructions(List.of(Part.text(instructions)));
    }
    return this;
  }

  @Override
  protected String spanName() {
    return recorder.names.of(GenAiOperationNameValues.INVOKE_AGENT, name);
  }

  @Override
  protected BackendProfile.Role role() {
    return BackendProfile.Role.AGENT;
  }

  @Override
  protected void describe() {
    write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.INVOKE_AGENT);
    write(GEN_AI_AGENT_NAME, name);
    write(GEN_AI_REQUEST_MODEL, model);
    writeProvider(provider);
    write(GEN_AI_AGENT_DESCRIPTION, description);
  }

  @Override
  protected void onStarted(@Nullable Encoder<Object> generated) {
    SpanContent definitions = SpanContent.forToolDefinitions(this);
    if (definitions != null && tools != null) {
      definitions.toolDefinitions(tools);
    }
  }

  @Override
  protected boolean intercept(String key, Object value) {
    if (key.equals(GEN_AI_REQUEST_MODEL.getKey())) {
      model = value.toString();
    } else if (key.equals(GEN_AI_PROVIDER_NAME.getKey())) {
      provider = value.toString();
    }
    return super.intercept(key, value);
  }

  @Override
  protected void onFirstProvider(String first) {
    if (provider == null) {
      writeProvider(first);
    }
  }

  private void writeProvider(@Nullable String provider) {
    write(
        recorder.edition.textKey(Edition.Field.AGENT_PROVIDER),
        recorder.edition.providerName(provider));
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    close(model, seconds);
  }

  /** Describes an agent's span. Edition 0.1 has no id, version or provider on it. */
  public static final class Builder extends TypedSpanBuilder<AgentSpan, Builder> {
    private final String name;
    private @Nullable String description;
    private @Nullable String provider;
    private @Nullable String model;
    private @Nullable List<ToolDefinition> tools;

    Builder(Recorder recorder, String name) {
      super(recorder);
      this.name = name;
    }

    /** Sets what the agent is for. */
    public Builder description(@Nullable String description) {
      this.description = description;
      return this;
    }

    /**
     * Sets what the work below may cost, in US dollars. Passing it marks the span and counts an
     * overrun. Spanmint stops no call: the program asks {@link Spend#overBudget()}.
     */
    public Builder budgetUsd(double dollars) {
      return budget(dollars);
    }

    /** Sets the agent's id. */
    public Builder id(@Nullable String id) {
      return set(Edition.Field.AGENT_ID, id);
    }

    /** Sets the agent's version. */
    public Builder version(@Nullable String version) {
      return set(Edition.Field.AGENT_VERSION, version);
    }

    /** Sets the provider. Without one, the agent takes that of its first model call. */
    public Builder provider(@Nullable String provider) {
      this.provider = provider;
      return this;
    }

    /** Sets the model, for an agent that uses only one. */
    public Builder model(@Nullable String model) {
      this.model = model;
      return this;
    }

    /** Gives the agent's tools, which are recorded if tool definitions are captured. */
    public Builder toolDefinitions(List<ToolDefinition> tools) {
      this.tools = tools;
      return this;
    }

    @Override
    protected AgentSpan newSpan() {
      AgentSpan span = new AgentSpan(recorder, declared(GEN_AI_AGENT_NAME, name));
      span.description = description;
      span.provider = provider;
      span.model = model;
      span.tools = tools;
      return span;
    }

    @Override
    protected AgentSpan noopSpan() {
      return NOOP;
    }
  }
}
