package dev.spanmint.sdk;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.List;

/** A span in its tree, with what is known of the spans below it. */
final class SpanNode {
  private final FinishedSpan span;
  private final List<SpanNode> children = new ArrayList<>();
  private int size;
  private int failures;
  private long ownTime;
  private long longestOwnTime;

  SpanNode(FinishedSpan span) {
    this.span = span;
  }

  SpanNode addChild(FinishedSpan child) {
    SpanNode node = new SpanNode(child);
    children.add(node);
    return node;
  }

  /** Works out this node's figures from its children's, which must have been measured. */
  void measure() {
    children.sort(comparingLong(child -> child.span.start()));
    size = 1;
    failures = span.error() == null ? 0 : 1;
    ownTime = span.duration();
    long coveredUntil = span.start();
    for (SpanNode child : children) {
      size += child.size;
      failures += child.failures;
      longestOwnTime = Math.max(longestOwnTime, child.longestOwnTime);
      long from = Math.max(coveredUntil, child.span.start());
      long to = Math.min(span.end(), child.span.end());
      if (to > from) {
        ownTime -= to - from;
        coveredUntil = to;
      }
    }
    longestOwnTime = Math.max(longestOwnTime, ownTime);
  }

  FinishedSpan span() {
    return span;
  }

  /** In the order in which they started. */
  List<SpanNode> children() {
    return children;
  }

  /** How many spans there are here and below. */
  int size() {
    return size;
  }

  /** How many spans failed, here and below. */
  int failures() {
    return failures;
  }

  /** The time during which no child was running. */
  long ownTime() {
    return ownTime;
  }

  /** The longest own time, here or below. */
  long longestOwnTime() {
    return longestOwnTime;
  }
}
