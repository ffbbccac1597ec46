package dev.spanmint.internal.span;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.content.DeclaredTypes;
import dev.spanmint.internal.content.DeclaredTypes.Secrecy;
import dev.spanmint.internal.content.RecentSecrets;
import dev.spanmint.internal.content.Redacted;
import dev.spanmint.internal.content.Secrets;
import dev.spanmint.internal.faults.StackTraces;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notes the redacted values that pass through one span, so that no message quotes them. */
public final class SpanSecrets {
  private final RecentSecrets recent;

  /** Shared by all spans of a tree. Null while that is one span, with no use for it. */
  private volatile @Nullable Secrets tree;

  /** Whether there is input of which the processor has not named each part that can be secret. */
  private boolean hasUndeclaredInput;

  private boolean resultMayHoldSecret = true;
  private boolean resultIsSecret;
  private boolean redactsResult;

  SpanSecrets(RecentSecrets recent) {
    this.recent = recent;
  }

  void join(@Nullable LiveSpan parent, boolean redactResult) {
    tree = parent == null ? null : parent.secrets.tree();
    redactsResult = redactResult;
  }

  /** Takes what the span's builder was told. */
  void start(
      boolean recordsMessages,
      @Nullable Supplier<Fields> input,
      @Nullable Supplier<?> redacted,
      @Nullable Encoder<Object> encoder) {
    if (encoder instanceof DeclaredTypes types) {
      resultMayHoldSecret = types.result() != Secrecy.NONE;
      resultIsSecret = types.result() == Secrecy.WHOLE;
    }
    if (recordsMessages) {
      tree().watch();
      recent.watch();
    }
    hasUndeclaredInput = input != null && !(encoder instanceof DeclaredTypes);
    if (tree != null && !isWatched()) {
      // What goes by unread may be quoted once a scope has turned messages on.
      if (hasUndeclaredInput) {
        tree().addUnknown();
      } else if (resultMayHoldSecret) {
        tree().addUnopened();
      }
    }
    if (redacted != null) {
      tree().add(redacted, recent);
    }
  }

  boolean searchesInput() {
    return hasUndeclaredInput && isWatched();
  }

  /** Returns the input, having taken the redacted components that nobody has named. */
  Fields read(Supplier<Fields> input) {
    Fields fields = input.get();
    if (hasUndeclaredInput) {
      addPartsOf(fields);
    }
    return fields;
  }

  boolean redactsResult() {
    return redactsResult;
  }

  boolean readsResult() {
    return redactsResult || isWatched() || (resultMayHoldSecret && recent.isWatched());
  }

  /** Takes the work's result, or one element of it. */
  void addResult(Object value) {
    if (redactsResult || (resultIsSecret && isWatched())) {
      add(value);
    } else if (resultMayHoldSecret || (isWatched() && Redacted.guards(value))) {
      addPartsOf(value);
    }
  }

  /** Takes a value that is redacted whole. */
  public void add(@Nullable Object value) {
    if (value != null && !value.getClass().getName().equals("kotlin.Unit")) {
      tree().add(() -> value, recent);
    }
  }

  /** Takes the redacted components in a value, whether it is captured or not. */
  public void addPartsOf(@Nullable Object value) {
    if (value != null && !(value instanceof String) && (isWatched() || recent.isWatched())) {
      // A tree that records no messages has no use for them, but the next one may quote them.
      (isWatched() ? tree() : new Secrets()).add(() -> Redacted.partsOf(value), recent);
    }
  }

  void follow(Throwable failure) {
    tree().follow(StackTraces.chain(failure));
  }

  boolean areQuotedIn(String message) {
    return tree().areQuotedIn(message) || recent.areQuotedIn(message);
  }

  private boolean isWatched() {
    Secrets existing = tree;
    return existing != null && existing.isWatched();
  }

  private Secrets tree() {
    Secrets existing = tree;
    return existing != null ? existing : firstTree();
  }

  private synchronized Secrets firstTree() {
    Secrets shared = tree;
    if (shared == null) {
      shared = new Secrets();
      // It went by unread while this span was alone.
      if (hasUndeclaredInput) {
        shared.addUnknown();
      }
      tree = shared;
    }
    return shared;
  }
}
