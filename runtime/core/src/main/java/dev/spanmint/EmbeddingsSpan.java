package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_EMBEDDINGS_DIMENSION_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_ENCODING_FORMATS;

import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import java.util.List;

/** An {@code embeddings} span: a call to a model that turns input into vectors. */
public final class EmbeddingsSpan extends ModelSpan<EmbeddingsSpan> {
  private static final EmbeddingsSpan NOOP = new Builder(Recorder.NOOP).newSpan();

  private EmbeddingsSpan(Recorder recorder, ModelCall call) {
    super(recorder, call);
  }

  /** Returns the nearest such call at or above the current span, or one that records nothing. */
  public static EmbeddingsSpan current() {
    return Spans.current(EmbeddingsSpan.class, NOOP);
  }

  /** Sets the length of each vector. */
  public EmbeddingsSpan dimensions(long count) {
    return set(GEN_AI_EMBEDDINGS_DIMENSION_COUNT, count);
  }

  /** Sets the formats asked for, such as {@code float} or {@code base64}. */
  public EmbeddingsSpan encodingFormats(List<String> formats) {
    return set(GEN_AI_REQUEST_ENCODING_FORMATS, formats);
  }

  /** Describes the span of an embeddings call. */
  public static final class Builder extends ModelSpanBuilder<EmbeddingsSpan, Builder> {
    Builder(Recorder recorder) {
      super(recorder, GenAiOperationNameValues.EMBEDDINGS);
    }

    @Override
    protected EmbeddingsSpan newSpan() {
      return new EmbeddingsSpan(recorder, newCall());
    }

    @Override
    protected EmbeddingsSpan noopSpan() {
      return NOOP;
    }
  }
}
