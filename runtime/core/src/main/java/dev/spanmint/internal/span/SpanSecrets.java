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

/**
 * The part of a span that notes the redacted values that pass through it, so that no message quotes
 * them. {@link LiveSpan} extends it, so that a span is one object.
 */
public abstract class SpanSecrets {
  /**
   * Shared by all spans of a tree. Null while that is one span, with no use for it. It need not be
   * volatile: it is made under a lock, and has no state but its own volatile fields.
   */
  private @Nullable Secrets tree;

  /** Whether there is input of which the processor has not named each part that can be secret. */
  private boolean hasUndeclaredInput;

  private boolean resultMayHoldSecret = true;
  private boolean resultIsSecret;
  private boolean redactsResult;

  SpanSecrets() {}

  abstract RecentSecrets recentSecrets();

  final void shareSecrets(@Nullable SpanSecrets parent, boolean redactResult) {
    if (parent != null) {
      tree = parent.tree();
    }
    redactsResult = redactResult;
  }

  /** Takes what the span's builder was told. */
  final void declareSecrets(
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
      recentSecrets().watch();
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
      tree().add(redacted, recentSecrets());
    }
  }

  final boolean searchesInput() {
    return hasUndeclaredInput && isWatched();
  }

  /** Returns the input, having taken the redacted components that nobody has named. */
  final Fields readInput(Supplier<Fields> input) {
    Fields fields = input.get();
    if (hasUndeclaredInput) {
      noteSecretsIn(fields);
    }
    return fields;
  }

  final boolean redactsResult() {
    return redactsResult;
  }

  final boolean searchesResult() {
    return redactsResult || isWatched() || (resultMayHoldSecret && recentSecrets().isWatched());
  }

  /** Takes the work's result, or one element of it. */
  final void noteSecretsInResult(Object value) {
    if (redactsResult || (resultIsSecret && isWatched())) {
      noteSecret(value);
    } else if (resultMayHoldSecret || (isWatched() && Redacted.guards(value))) {
      noteSecretsIn(value);
    }
  }

  /** Takes a value that is redacted whole. */
  protected final void noteSecret(@Nullable Object value) {
    if (value != null && !value.getClass().getName().equals("kotlin.Unit")) {
      tree().add(() -> value, recentSecrets());
    }
  }

  /** Takes the redacted components in a value, whether it is captured or not. */
  protected final void noteSecretsIn(@Nullable Object value) {
    RecentSecrets recent = recentSecrets();
    if (value != null && !(value instanceof String) && (isWatched() || recent.isWatched())) {
      // A tree that records no messages has no use for them, but the next one may quote them.
      (isWatched() ? tree() : new Secrets()).add(() -> Redacted.partsOf(value), recent);
    }
  }

  final void followSecretsIn(Throwable failure) {
    tree().follow(StackTraces.chain(failure));
  }

  final boolean isSecretQuotedIn(String message) {
    return tree().areQuotedIn(message) || recentSecrets().areQuotedIn(message);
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
