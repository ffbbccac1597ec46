package dev.spanmint.samples.kit;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Decides what a {@link StandIn} answers. It may be called from several threads at once. */
@FunctionalInterface
public interface Script {
  /** The answer to one request. */
  Reply replyTo(Request request);

  /** Gives these replies in order, whatever is asked, and then an error. */
  static Script of(Reply... replies) {
    Queue<Reply> remaining = new ConcurrentLinkedQueue<>(List.of(replies));
    return request -> {
      Reply next = remaining.poll();
      return next != null
          ? next
          : Reply.error(400, "invalid_request_error", "The script has no more replies");
    };
  }
}
