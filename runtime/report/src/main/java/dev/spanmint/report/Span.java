package dev.spanmint.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The little that the figures need of a span. Millions are held, so the parts are shared. */
final class Span {
  /**
   * What many spans have in common.
   *
   * @param subject the name of the agent, flow or tool
   * @param refused whether its error says that the provider never worked on the call
   */
  record Shape(
      String name,
      Kind kind,
      @Nullable String subject,
      @Nullable String provider,
      @Nullable String model,
      @Nullable String unpricedReason,
      boolean failed,
      boolean refused,
      boolean cancelled,
      boolean overBudget,
      boolean estimated) {}

  /** Who made a span. The file may say so after its spans. */
  static final class Origin {
    @Nullable String service;
    String library = "";

    boolean isSpanmint() {
      return library.equals("dev.spanmint");
    }
  }

  final long id;
  final long parent;
  final long start;
  final long end;
  final Shape shape;
  final Origin origin;

  /** The attributes that it can be grouped by. */
  final Map<String, String> labels;

  long input = -1;
  long output = -1;
  double cost = Double.NaN;

  /** A hash of the response's id, or 0. */
  int reply;

  /** The totals that an agent or a flow states. */
  @Nullable Figures totals;

  Spool.@Nullable Entry attributes;

  Span(RawSpan raw, Shape shape, Origin origin, Map<String, String> labels) {
    id = raw.id;
    parent = raw.parent;
    start = raw.start == 0 ? raw.end : raw.start;
    end = Math.max(start, raw.end);
    this.shape = shape;
    this.origin = origin;
    this.labels = labels;
  }

  Kind kind() {
    return shape.kind();
  }

  boolean hasUsage() {
    return input >= 0 || output >= 0;
  }

  boolean hasCost() {
    return !Double.isNaN(cost);
  }
}
