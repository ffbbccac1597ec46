package dev.spanmint.openai;

import com.openai.core.ClientOptions;
import com.openai.core.RequestOptions;
import com.openai.core.Timeout;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a client waits for the reply to one attempt. It shows its retries to no one, so a call
 * that is answered later than this is the only sign of an attempt that timed out.
 */
record Patience(@Nullable Timeout timeout, boolean retries) {
  static final Patience UNKNOWN = new Patience(null, false);

  static Patience of(ClientOptions options) {
    return new Patience(options.timeout(), options.maxRetries() > 0);
  }

  /** Takes a call's last argument, which may have a timeout of its own. */
  Patience with(@Nullable Object argument) {
    return argument instanceof RequestOptions own && own.getTimeout() != null
        ? new Patience(own.getTimeout(), retries)
        : this;
  }

  boolean isOutlastedBy(Duration wait) {
    return retries
        && timeout != null
        && (exceeds(wait, timeout.read()) || exceeds(wait, timeout.request()));
  }

  /** A timeout of zero is none. */
  private static boolean exceeds(Duration wait, Duration limit) {
    return !limit.isZero() && wait.compareTo(limit) > 0;
  }
}
