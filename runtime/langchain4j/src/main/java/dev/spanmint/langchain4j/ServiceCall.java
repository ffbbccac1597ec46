package dev.spanmint.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServiceContext;
import dev.spanmint.AgentSpan;
import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One traced call of an AI service. Its parts run on any thread, and find their way back to it by
 * the id of the invocation, which LangChain4j gives them all.
 */
final class ServiceCall {
  private static final ContextKey<ServiceCall> KEY = ContextKey.named("spanmint-service-call");

  /** Weak, so that a call that breaks off leaves nothing here. */
  private static final Map<UUID, ServiceCall> BY_INVOCATION =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final ThreadNote<Round> ABOUT_TO_ASK = new ThreadNote<>();

  /** A request is known by its last message: that very object, since two users' may be equal. */
  private record Round(ServiceCall call, ChatMessage last) {}

  final AiServiceContext service;
  final Spanmint spanmint;
  final Context context;

  /** The span, if the call's question is to be recorded on it. */
  private final @Nullable AgentSpan asked;

  /** Keeps the note on the thread alive until the model is asked. */
  @SuppressWarnings("UnusedVariable")
  private volatile @Nullable Round round;

  private volatile @Nullable ChatSpan chat;
  private volatile WeakReference<StreamRun> stream = new WeakReference<>(null);

  ServiceCall(
      AiServiceContext service, Spanmint spanmint, Context inAgent, @Nullable AgentSpan asked) {
    this.service = service;
    this.spanmint = spanmint;
    this.asked = asked;
    context = AgentClaims.claim(inAgent).with(KEY, this);
  }

  static @Nullable ServiceCall in(Context context) {
    return context.get(KEY);
  }

  static @Nullable ServiceCall of(@Nullable InvocationContext invocation) {
    return invocation == null ? null : BY_INVOCATION.get(invocation.invocationId());
  }

  /** Returns the call whose service has just announced this request, on this thread. */
  static @Nullable ServiceCall asking(ChatRequest request) {
    Round round = ABOUT_TO_ASK.take();
    return round != null && isSame(round.last(), lastOf(request)) ? round.call() : null;
  }

  /** Returns the parent for one of the call's parts. */
  Context parent() {
    Context current = Context.current();
    return equals(in(current)) ? current : context;
  }

  void started(InvocationContext invocation, UserMessage question) {
    BY_INVOCATION.put(invocation.invocationId(), this);
    if (asked != null && asked.wantsContent()) {
      asked.inputMessages(List.of(Messages.of(question)));
    }
  }

  void aboutToAsk(ChatRequest request) {
    Round next = new Round(this, lastOf(request));
    round = next;
    ABOUT_TO_ASK.leave(next);
  }

  void asks(ChatSpan chat) {
    this.chat = chat;
    round = null;
  }

  /** LangChain4j tells a model's listener nothing of a cancellation. */
  void cancelled() {
    ChatSpan latest = chat;
    if (latest != null) {
      latest.cancel();
    }
  }

  /** Ends this run when the call completes, which is before its caller hears of that. */
  void ends(StreamRun run) {
    stream = new WeakReference<>(run);
  }

  void completed(InvocationContext invocation, @Nullable Object result) {
    BY_INVOCATION.remove(invocation.invocationId());
    StreamRun run = stream.get();
    if (run != null) {
      run.lastRoundEnded(result instanceof ChatResponse response ? response : null);
    }
  }

  private static ChatMessage lastOf(ChatRequest request) {
    return request.messages().get(request.messages().size() - 1);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(ChatMessage one, ChatMessage other) {
    return one == other;
  }
}
