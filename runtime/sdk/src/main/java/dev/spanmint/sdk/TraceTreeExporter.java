package dev.spanmint.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spanmint.sdk.internal.TerminalText;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.Flushable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.List;

/**
 * Prints each finished trace as a tree, with durations, shares of the time, a timeline, tokens,
 * cost and errors.
 *
 * <pre>{@code
 * SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(TraceTreeExporter.create()))
 * }</pre>
 *
 * <p>A tree is printed when its root ends; a span whose parent is in another process counts as a
 * root. A span that ends after its root is printed as a tree of its own that names its parent. A
 * span that by itself takes at least a second and more than half of the time is marked. A tree of
 * more than 100 spans shows the 100 that failed or took longest, and counts the rest.
 *
 * <p>At most 20,000 spans wait for their roots. Beyond that, and at shutdown, those that have
 * waited longest are printed without them. Only the {@linkplain #verbose verbose} form keeps or
 * prints captured content.
 */
public final class TraceTreeExporter implements SpanExporter {
  private static final int MAX_WAITING_SPANS = 20_000;
  private static final int MAX_WAITING_VERBOSE_SPANS = 2_000;

  private final TreeAssembler assembler;
  private final Appendable out;
  private final Display display;
  private final boolean verbose;
  private final TreeTable table;
  private boolean shutDown;

  TraceTreeExporter(Appendable out, Display display) {
    this(out, display, /* verbose= */ false);
  }

  private TraceTreeExporter(Appendable out, Display display, boolean verbose) {
    this.assembler = new TreeAssembler(verbose ? MAX_WAITING_VERBOSE_SPANS : MAX_WAITING_SPANS);
    this.out = requireNonNull(out, "out");
    this.display = display;
    this.verbose = verbose;
    this.table = new TreeTable(display);
  }

  /**
   * Prints to standard output: in colour if that is a terminal and {@code NO_COLOR} is not set, and
   * in ASCII if its encoding lacks the drawing characters.
   */
  public static TraceTreeExporter create() {
    return new TraceTreeExporter(System.out, Display.standardOutput());
  }

  /**
   * Prints to {@code out}, without colour. A {@link PrintStream} is taken to have the encoding of
   * standard output, and anything else to accept all of Unicode. It is flushed but never closed.
   */
  public static TraceTreeExporter create(Appendable out) {
    return create(out, out instanceof PrintStream ? TerminalText.standardCharset() : UTF_8);
  }

  /** Prints to {@code out}, without colour, using only characters that {@code charset} has. */
  public static TraceTreeExporter create(Appendable out, Charset charset) {
    return new TraceTreeExporter(out, new Display(charset, /* colour= */ false));
  }

  /**
   * Returns an exporter to the same output that also prints, under each span, its attributes, any
   * messages captured on it, its error and its events. A value is cut at 1,000 characters or 12
   * lines, and at most 2,000 spans wait for their roots.
   */
  public TraceTreeExporter verbose() {
    return new TraceTreeExporter(out, display.copy(), /* verbose= */ true);
  }

  @Override
  public synchronized CompletableResultCode export(Collection<SpanData> spans) {
    if (shutDown) {
      return CompletableResultCode.ofFailure();
    }
    return print(
        assembler.add(spans.stream().map(span -> FinishedSpan.of(span, verbose)).toList()));
  }

  /** Does nothing: each tree is flushed as it is printed, and the rest await their roots. */
  @Override
  public CompletableResultCode flush() {
    return CompletableResultCode.ofSuccess();
  }

  /** Prints the spans whose roots have not ended. */
  @Override
  public synchronized CompletableResultCode shutdown() {
    shutDown = true;
    return print(assembler.drain());
  }

  private CompletableResultCode print(List<SpanTree> trees) {
    try {
      for (SpanTree tree : trees) {
        // One call, so that other threads' output cannot land inside a tree.
        out.append(table.render(tree));
        if (out instanceof Flushable flushable) {
          flushable.flush();
        }
      }
      return CompletableResultCode.ofSuccess();
    } catch (IOException e) {
      return CompletableResultCode.ofExceptionalFailure(e);
    }
  }

  @Override
  public String toString() {
    return "TraceTreeExporter";
  }
}
