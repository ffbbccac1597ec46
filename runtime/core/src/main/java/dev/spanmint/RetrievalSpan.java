package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_DATA_SOURCE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_DOCUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_QUERY_TEXT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_TOP_K;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import dev.spanmint.content.Document;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.span.Charge;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.extension.BackendProfile;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.SpanKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code retrieval} span: a search of an index or a store. */
public final class RetrievalSpan extends TypedSpan<RetrievalSpan> {
  private static final RetrievalSpan NOOP = new RetrievalSpan(Recorder.NOOP, null);

  /** Null if the edition has no data source on this span. */
  private final @Nullable String dataSource;

  /** Null unless a cost is stated. */
  private volatile @Nullable Charge charge;

  private RetrievalSpan(Recorder recorder, @Nullable String dataSource) {
    super(recorder);
    this.dataSource =
        recorder.edition.keys().containsKey(Edition.Field.RETRIEVAL_SOURCE) ? dataSource : null;
  }

  /** Returns the nearest retrieval at or above the current span, or one that records nothing. */
  public static RetrievalSpan current() {
    return Spans.current(RetrievalSpan.class, NOOP);
  }

  /** States what this call costs, in US dollars, for the totals, budgets and the cost counter. */
  public RetrievalSpan costUsd(double dollars) {
    return isOver() ? this : set(COST_USD, dollars);
  }

  /** Sets how many documents were asked for. */
  public RetrievalSpan topK(long count) {
    return set(GEN_AI_RETRIEVAL_TOP_K, count);
  }

  /** Records the query, if content is captured. */
  public RetrievalSpan query(@Nullable String query) {
    return set(GEN_AI_RETRIEVAL_QUERY_TEXT, query);
  }

  /** Records what was found, if content is captured. */
  public RetrievalSpan documents(List<Document> documents) {
    if (content != null) {
      content.documents(documents);
    }
    return this;
  }

  @Override
  protected String spanName() {
    return recorder.names.of(GenAiOperationNameValues.RETRIEVAL, dataSource);
  }

  @Override
  protected SpanKind kind() {
    return recorder.edition.retrievalKind();
  }

  @Override
  protected BackendProfile.Role role() {
    return BackendProfile.Role.RETRIEVER;
  }

  @Override
  protected AttributeKey<String> outputKey() {
    return GEN_AI_RETRIEVAL_DOCUMENTS;
  }

  @Override
  protected void describe() {
    write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.RETRIEVAL);
    write(recorder.edition.textKey(Edition.Field.RETRIEVAL_SOURCE), dataSource);
  }

  @Override
  protected boolean intercept(String key, Object value) {
    if (key.equals(COST_USD.getKey())) {
      synchronized (this) {
        charge = Charge.state(this, charge, value);
      }
      return true;
    }
    boolean topK =
        key.equals(GEN_AI_RETRIEVAL_TOP_K.getKey()) || key.equals(GEN_AI_REQUEST_TOP_K.getKey());
    if (topK && value instanceof Number count) {
      writeNumber(Edition.Field.RETRIEVAL_TOP_K, count);
      return true;
    }
    return super.intercept(key, value);
  }

  @Override
  protected void onInput(Fields input) {
    if (content != null) {
      content.firstText(GEN_AI_RETRIEVAL_QUERY_TEXT, input);
    }
  }

  @Override
  protected void onOutput(Object output) {
    if (content != null && content.lacks(GEN_AI_RETRIEVAL_DOCUMENTS)) {
      content.documents(output);
    }
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    Charge stated = charge;
    if (stated != null) {
      stated.count(GenAiOperationNameValues.RETRIEVAL, null);
    }
    if (recorder.metrics != null) {
      recorder.metrics.retrieval(errorType, seconds, context());
    }
  }

  /** Describes a retrieval's span. */
  public static final class Builder extends TypedSpanBuilder<RetrievalSpan, Builder> {
    private final @Nullable String dataSource;

    Builder(Recorder recorder, @Nullable String dataSource) {
      super(recorder);
      this.dataSource = dataSource;
    }

    /** States what the call costs, in US dollars, whether or not it succeeds. */
    public Builder costUsd(double dollars) {
      return charge(dollars);
    }

    @Override
    protected RetrievalSpan newSpan() {
      String declared = declared(GEN_AI_DATA_SOURCE_ID);
      return new RetrievalSpan(recorder, declared != null ? declared : dataSource);
    }

    @Override
    protected RetrievalSpan noopSpan() {
      return NOOP;
    }
  }
}
