package dev.spanmint.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.spanmint.ChatSpan;
import dev.spanmint.TypedSpan;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The span of a token stream, through the rounds of its tool loop. It never gives the stream a
 * handler, since LangChain4j counts them and behaves differently for some. It hears of the end from
 * the program's own handlers, and otherwise from {@link ObservedModel} or the listener.
 */
final class StreamRun {
  private static final ContextKey<Mark> KEY = ContextKey.named("spanmint-token-stream");

  /** Weak, since spans keep their contexts, and a run that is dropped must end as abandoned. */
  private record Mark(WeakReference<StreamRun> run, boolean isCallingModel) {}

  /** The context of the stream's tools and guardrails. */
  final Context working;

  /** The context in which a round calls its model. */
  final Context callingModel;

  /** Whether text goes straight to a handler that enters the caller's context by itself. */
  volatile boolean callerHandlesText;

  private final TypedSpan<?> span;
  private final Lifetime lifetime;
  private volatile Context caller = Context.root();
  private volatile @Nullable StreamRun enclosing;
  private volatile @Nullable ChatSpan call;
  private volatile @Nullable ToolExecutionRequest awaitedTool;
  private volatile boolean begun;
  private volatile boolean observed;
  private volatile boolean hearsCompletion;
  private volatile boolean hearsFailure;

  /** Takes the span, and a context in which it is current. */
  StreamRun(TypedSpan<?> span, Context context) {
    this.span = span;
    lifetime = Lifetimes.of(span);
    WeakReference<StreamRun> self = new WeakReference<>(this);
    working = context.with(KEY, new Mark(self, false));
    callingModel = context.with(KEY, new Mark(self, true));
  }

  /** Returns the run whose span is the context's own, rather than one further up. */
  static @Nullable StreamRun in(Context context) {
    Mark mark = context.get(KEY);
    StreamRun run = mark == null ? null : mark.run().get();
    return run != null && Span.fromContext(context).equals(Span.fromContext(run.working))
        ? run
        : null;
  }

  private static @Nullable StreamRun callingModelIn(Context context) {
    Mark mark = context.get(KEY);
    return mark != null && mark.isCallingModel() ? in(context) : null;
  }

  /**
   * Takes a call that the listener has heard of, so as to tell it of chunks and cancellation.
   *
   * @return the run, if it relies on the listener to hear how the call ends
   */
  static @Nullable StreamRun announce(Context parent, ChatSpan call, ChatRequest request) {
    StreamRun run = callingModelIn(parent);
    if (run == null || !(run.observed || run.beginRound(request))) {
      return null;
    }
    run.call = call;
    return run.observed ? null : run;
  }

  /** Tells whether a run has taken this call, and so tells it of its chunks. */
  static boolean times(Context parent, ChatSpan call) {
    StreamRun run = callingModelIn(parent);
    return run != null && call.equals(run.call);
  }

  /**
   * Starts the stream.
   *
   * @param observed whether its rounds go through an {@link ObservedModel}
   */
  void start(boolean observed, Runnable stream) {
    this.observed = observed;
    caller = Context.current();
    StreamRun outer = callingModelIn(caller);
    if (outer != null && !outer.begun) {
      outer.begun = true;
      enclosing = outer;
    }
    lifetime.touch();
    try {
      Scopes.wrap(observed ? working : callingModel, stream).run();
    } catch (Throwable failure) {
      fail(failure);
      throw failure;
    }
  }

  /** Ends a span above this one too, however this ends. */
  void endAlso(TypedSpan<?> above) {
    StreamRun outer = enclosing;
    if (outer != null) {
      outer.endAlso(above);
    } else {
      enclosing = new StreamRun(above, above.context());
    }
  }

  boolean isObserved() {
    return observed;
  }

  /** Tells whether the request is the loop's next, rather than a tool's or a guardrail's own. */
  boolean beginRound(ChatRequest request) {
    ToolExecutionRequest tool = awaitedTool;
    if (begun && (tool == null || !answers(request, tool))) {
      return false;
    }
    begun = true;
    awaitedTool = null;
    return true;
  }

  private static boolean answers(ChatRequest request, ToolExecutionRequest tool) {
    return request.messages().stream()
        .anyMatch(
            message ->
                message instanceof ToolExecutionResultMessage result
                    && Objects.equals(result.id(), tool.id())
                    && Objects.equals(result.toolName(), tool.name()));
  }

  /** Notes a round's response, and returns the last tool call that it asks for. */
  @Nullable ToolExecutionRequest responded(ChatResponse response) {
    lifetime.touch();
    List<ToolExecutionRequest> tools =
        Faults.quietly(() -> response.aiMessage().toolExecutionRequests(), List.of());
    ToolExecutionRequest last = tools.isEmpty() ? null : tools.get(tools.size() - 1);
    awaitedTool = last;
    return last;
  }

  /** Tells whether no round has begun since this very tool call was asked for. */
  @SuppressWarnings("ReferenceEquality") // A later round may ask for an equal one.
  boolean stillAwaits(ToolExecutionRequest tool) {
    return awaitedTool == tool;
  }

  /** The last round is over. Guardrails may follow, but only before a completion handler. */
  void lastRoundEnded(@Nullable ChatResponse response) {
    if (!hearsCompletion) {
      complete(response);
    }
  }

  void roundFailed(Throwable failure) {
    if (!hearsFailure) {
      fail(failure);
    }
  }

  void chunk() {
    lifetime.touch();
    tell(ChatSpan::chunk);
  }

  /** Returns a completion handler that ends the span first. */
  Consumer<ChatResponse> completing(Consumer<ChatResponse> handler) {
    hearsCompletion = true;
    return response -> {
      complete(response);
      handler.accept(response);
    };
  }

  /** Returns an error handler that ends the span first. */
  Consumer<Throwable> failing(Consumer<Throwable> handler) {
    hearsFailure = true;
    return failure -> {
      fail(failure);
      handler.accept(failure);
    };
  }

  // Each returns a context whose handle ends the span when it is cancelled.

  PartialResponseContext cancelling(PartialResponseContext context) {
    return context == null
        ? context
        : new PartialResponseContext(new CancellingHandle(context.streamingHandle(), this));
  }

  PartialThinkingContext cancelling(PartialThinkingContext context) {
    return context == null
        ? context
        : new PartialThinkingContext(new CancellingHandle(context.streamingHandle(), this));
  }

  PartialToolCallContext cancelling(PartialToolCallContext context) {
    return context == null
        ? context
        : new PartialToolCallContext(new CancellingHandle(context.streamingHandle(), this));
  }

  /** Runs a handler in the context of whoever started the stream. */
  void deliver(Runnable handler) {
    lifetime.touch();
    Scopes.wrap(caller, handler).run();
  }

  /** The same for a chunk, of which the run has heard already if it is observed. */
  void deliverChunk(Runnable handler) {
    if (!observed) {
      chunk();
    }
    Scopes.wrap(caller, handler).run();
  }

  private void complete(@Nullable ChatResponse response) {
    Faults.quietly(() -> span.endWith(response == null ? null : response.aiMessage().text()));
    lifetime.complete();
    tellEnclosing(outer -> outer.lastRoundEnded(response));
  }

  /** A model that rejects a request before sending it tells no listener. */
  private void fail(Throwable failure) {
    tell(latest -> latest.fail(failure));
    lifetime.fail(failure);
    tellEnclosing(outer -> outer.roundFailed(failure));
  }

  private void cancel() {
    tell(ChatSpan::cancel);
    lifetime.cancel();
    tellEnclosing(StreamRun::cancel);
  }

  private void tell(Consumer<ChatSpan> news) {
    ChatSpan latest = call;
    if (latest != null) {
      news.accept(latest);
    }
  }

  private void tellEnclosing(Consumer<StreamRun> news) {
    StreamRun outer = enclosing;
    if (outer != null) {
      news.accept(outer);
    }
  }

  private record CancellingHandle(StreamingHandle handle, StreamRun run)
      implements StreamingHandle {
    @Override
    public void cancel() {
      handle.cancel();
      run.cancel();
    }

    @Override
    public boolean isCancelled() {
      return handle.isCancelled();
    }
  }
}
