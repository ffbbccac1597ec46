package dev.spanmint;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import org.jspecify.annotations.Nullable;

/**
 * What a scope, or a span that was given a conversation or a user, passes down to the spans below
 * it. It travels in the {@link Context}, never in baggage.
 *
 * @param recorder that of the nearest scope or span that set any of this
 */
record Turn(
    @Nullable Recorder recorder,
    @Nullable String conversation,
    @Nullable String user,
    @Nullable ContentCapture captureOverride) {
  private static final ContextKey<Turn> KEY = ContextKey.named("spanmint-turn");
  private static final Turn NONE = new Turn(null, null, null, null);

  static Turn in(Context context) {
    Turn turn = context.get(KEY);
    return turn != null ? turn : NONE;
  }

  /** Returns a context whose turn has these values, and the outer turn's where they are null. */
  static Context extend(
      Context context,
      Recorder recorder,
      @Nullable String conversation,
      @Nullable String user,
      @Nullable ContentCapture capture) {
    Turn outer = in(context);
    return context.with(
        KEY,
        new Turn(
            recorder,
            conversation != null ? conversation : outer.conversation,
            user != null ? user : outer.user,
            capture != null ? capture : outer.captureOverride));
  }

  Context storeIn(Context context) {
    return context.with(KEY, this);
  }

  ContentCapture capture(Recorder recorder) {
    return captureOverride != null ? captureOverride : recorder.content.capture;
  }
}
