package dev.spanmint.langchain4j;

import java.util.regex.Pattern;

/** A listener hears the same of a stream as of any other call. Only its caller tells them apart. */
final class ListenerCaller {
  private static final Pattern MODEL = Pattern.compile(".*\\.chat\\.(Streaming)?ChatModel(\\$.*)?");

  private ListenerCaller() {}

  /** Returns false only if a chat model that does not stream is calling the listener. */
  static boolean mayBeStream() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(MODEL.asMatchPredicate())
                    .findFirst())
        .map(caller -> caller.contains("Streaming"))
        .orElse(true);
  }
}
