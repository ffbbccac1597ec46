package dev.spanmint.sdk;

import static java.util.Objects.requireNonNull;

import dev.spanmint.spi.Adapter;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Appends spans to a file as lines of OTLP JSON, which {@code spanmint-report} reads.
 *
 * <pre>{@code
 * SdkTracerProvider.builder()
 *     .addSpanProcessor(SimpleSpanProcessor.create(TraceFileExporter.create(Path.of("traces.jsonl"))))
 * }</pre>
 *
 * <p>Each export is one line, which the operating system has before the call returns. So a process
 * that is killed loses nothing that it exported, and threads and processes may share a local file.
 */
public final class TraceFileExporter implements SpanExporter {
  private final Path path;
  private final LineFile file;
  private final AtomicBoolean warned = new AtomicBoolean();

  private TraceFileExporter(Path path, LineFile file) {
    this.path = path;
    this.file = file;
  }

  /**
   * Opens {@code file} for appending, and creates it and its folders if need be. Where files have
   * POSIX permissions, only the owner can read a new one.
   *
   * @throws UncheckedIOException if the file cannot be written
   */
  public static TraceFileExporter create(Path file) {
    Path path = requireNonNull(file, "file").toAbsolutePath();
    try {
      return new TraceFileExporter(path, LineFile.open(path));
    } catch (IOException e) {
      throw new UncheckedIOException(cannotWrite(path, e), e);
    }
  }

  @Override
  public CompletableResultCode export(Collection<SpanData> spans) {
    if (spans.isEmpty()) {
      return CompletableResultCode.ofSuccess();
    }
    try {
      file.append(OtlpLine.of(spans));
      return CompletableResultCode.ofSuccess();
    } catch (IOException e) {
      return failure(e);
    }
  }

  /** Does nothing, since nothing is buffered. */
  @Override
  public CompletableResultCode flush() {
    return CompletableResultCode.ofSuccess();
  }

  /** Closes the file. */
  @Override
  public CompletableResultCode shutdown() {
    try {
      file.close();
      return CompletableResultCode.ofSuccess();
    } catch (IOException e) {
      return failure(e);
    }
  }

  /** The SDK's processors report a failed export only at their finest log level. */
  private CompletableResultCode failure(IOException cause) {
    if (!warned.getAndSet(true)) {
      Adapter.warn(cannotWrite(path, cause));
    }
    return CompletableResultCode.ofExceptionalFailure(cause);
  }

  private static String cannotWrite(Path path, IOException cause) {
    return "Cannot write traces to " + path + ": " + LineFile.reason(cause);
  }

  @Override
  public String toString() {
    return "TraceFileExporter{" + path + "}";
  }
}
