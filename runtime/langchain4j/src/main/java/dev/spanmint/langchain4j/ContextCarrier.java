package dev.spanmint.langchain4j;

import dev.langchain4j.spi.CapturedContext;
import dev.langchain4j.spi.ExecutorProvider;
import dev.langchain4j.spi.PrioritizedFactory;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Carries the caller's context to the tools that an AI service runs concurrently. LangChain4j finds
 * it as a service from 1.20, asks it for a context from 1.23, and prefers any other provider to it.
 */
public final class ContextCarrier implements ExecutorProvider, PrioritizedFactory {
  /** For {@link java.util.ServiceLoader}. */
  public ContextCarrier() {}

  /** Leaves LangChain4j its own executor. */
  @Override
  public @Nullable Executor executor() {
    return null;
  }

  @Override
  public CapturedContext captureContext() {
    Context caller = Context.current();
    return caller.equals(Context.root())
        ? CapturedContext.NONE
        : task -> Scopes.wrap(nearest(caller), task);
  }

  /** A traced call may have gone on into a span, such as its retrieval's, since it was captured. */
  private static Context nearest(Context caller) {
    ServiceCall call = ServiceCall.in(caller);
    return call == null ? caller : call.parent();
  }

  @Override
  public int priority() {
    return Integer.MIN_VALUE;
  }
}
