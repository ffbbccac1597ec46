package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;

import dev.spanmint.internal.settings.CaptureMode;
import dev.spanmint.internal.span.Inheritance;
import dev.spanmint.internal.span.Propagation;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Turn;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ImplicitContextKeyed;
import org.jspecify.annotations.Nullable;

/**
 * Values for every span of one {@link Spanmint} that starts inside a scope. A scope makes no span
 * of its own, and what it does not set it takes from the scope around it. One that names another
 * user, or another conversation without the same user, takes nothing that was set in that other's
 * turn.
 *
 * <pre>{@code
 * try (Scope turn = spanmint.scope().conversation("c-1").user("u-7").makeCurrent()) {
 *   agent.ask(question);
 * }
 * }</pre>
 */
public final class ScopeBuilder implements ImplicitContextKeyed {
  private final Recorder recorder;
  private @Nullable String conversation;
  private @Nullable String user;
  private @Nullable CaptureMode capture;
  private Attributes attributes = Attributes.empty();

  ScopeBuilder(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Sets {@code gen_ai.conversation.id}. */
  public ScopeBuilder conversation(@Nullable String id) {
    this.conversation = id;
    return this;
  }

  /** Sets {@code user.id}. */
  public ScopeBuilder user(@Nullable String id) {
    this.user = id;
    return this;
  }

  /**
   * Sets an attribute on every span below, other libraries' model spans included. A key that holds
   * content, or that describes one span alone such as its model or usage, is logged and left out.
   */
  public <T> ScopeBuilder attribute(AttributeKey<T> key, @Nullable T value) {
    if (key == null || value == null || recorder.noop) {
      return this;
    } else if (key.getKey().equals(USER_ID.getKey())) {
      return user(value.toString());
    } else if (key.getKey().equals(GEN_AI_CONVERSATION_ID.getKey())) {
      return conversation(value.toString());
    }
    attributes = Inheritance.with(attributes, key, value, recorder.faults);
    return this;
  }

  /** Sets a whole-number attribute on every span below. */
  public ScopeBuilder attribute(AttributeKey<Long> key, long value) {
    return attribute(key, Long.valueOf(value));
  }

  /** Names the prompt template, and its version if it has one, on the chat calls below. */
  public ScopeBuilder prompt(@Nullable String name, @Nullable String version) {
    return attribute(GEN_AI_PROMPT_NAME, name).attribute(GEN_AI_PROMPT_VERSION, version);
  }

  /** Turns content capture off, or on: where the builder or environment says, or else on spans. */
  public ScopeBuilder captureContent(boolean capture) {
    CaptureMode configured = recorder.content.capture;
    CaptureMode on = configured == CaptureMode.NO_CONTENT ? CaptureMode.SPAN_ONLY : configured;
    this.capture = capture ? on : CaptureMode.NO_CONTENT;
    return this;
  }

  /** Chooses where content is recorded, whatever the builder or the environment says. */
  public ScopeBuilder captureContent(ContentCapture capture) {
    this.capture = capture == null ? null : capture.mode();
    return this;
  }

  /** Returns the context with these values added, for work that carries its context itself. */
  @Override
  public Context storeInContext(Context context) {
    if (recorder.noop) {
      return context;
    }
    Context outer = Propagation.accept(context, recorder);
    return Propagation.offer(
        Turn.extend(outer, recorder, conversation, user, capture, attributes), recorder);
  }
}
