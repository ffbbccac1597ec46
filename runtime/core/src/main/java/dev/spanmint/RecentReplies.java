package dev.spanmint;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The replies that were counted last. Two libraries' spans for one call are not always nested: when
 * Spring AI streams, its span and the client's are side by side, and only the reply's id joins
 * them.
 */
final class RecentReplies {
  private static final int MAX_REPLIES = 1024;
  private static final int MAX_ID_LENGTH = 256;

  private record Counted(String library, long nanoTime) {}

  private final Map<String, Counted> byId = new LinkedHashMap<>();

  synchronized void add(String id, String library) {
    if (id.length() <= MAX_ID_LENGTH) {
      byId.put(id, new Counted(library, System.nanoTime()));
      if (byId.size() > MAX_REPLIES) {
        byId.remove(byId.keySet().iterator().next());
      }
    }
  }

  /**
   * Adds a reply, unless another library has counted it since this one's span started. The id alone
   * would not do, since some servers give every reply the same.
   */
  synchronized boolean addIfNew(String id, String library, long startNanos) {
    Counted earlier = byId.get(id);
    if (earlier != null && !earlier.library.equals(library) && earlier.nanoTime - startNanos > 0) {
      return false;
    }
    add(id, library);
    return true;
  }
}
