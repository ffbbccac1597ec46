package dev.spanmint.mcp;

import static dev.spanmint.spi.Scopes.IDS_BAGGAGE_KEY;

import dev.spanmint.spi.Scopes;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries context in an MCP message's {@code _meta}. The protocol reserves the W3C keys there, so
 * those are used whatever format the application uses in its HTTP headers. The application's
 * baggage travels only if it propagates that, and Spanmint's ids either way.
 */
final class McpPropagation {
  private static final TextMapPropagator TRACE = W3CTraceContextPropagator.getInstance();
  private static final String BAGGAGE_FIELD = "baggage";
  private static final TextMapPropagator BAGGAGE = W3CBaggagePropagator.getInstance();
  private static final TextMapPropagator TRACE_AND_BAGGAGE =
      TextMapPropagator.composite(TRACE, BAGGAGE);

  private McpPropagation() {}

  /** Returns a copy of {@code meta} with the context, in place of any that it had. */
  static Map<Object, Object> inject(OpenTelemetry telemetry, Context context, Map<?, ?> meta) {
    Map<Object, Object> copy = new LinkedHashMap<>(meta);
    TRACE.fields().forEach(copy::remove);
    // A proxy may pass on the _meta that it was sent, with the ids of its own caller.
    if (copy.get(BAGGAGE_FIELD) instanceof String given && given.contains(IDS_BAGGAGE_KEY)) {
      copy.compute(BAGGAGE_FIELD, (field, stale) -> Scopes.withoutIds(given));
    }
    propagator(telemetry)
        .inject(Scopes.withoutIds(context), null, (none, key, value) -> copy.put(key, value));
    String ids = Scopes.idsIn(context);
    if (ids != null) {
      BAGGAGE.inject(
          withIds(Context.root(), ids),
          null,
          (none, key, entry) -> copy.merge(key, entry, (rest, added) -> rest + "," + added));
    }
    return copy;
  }

  /**
   * The ids are the message's alone: its transport's may be those of whoever opened the session.
   */
  static Context extract(OpenTelemetry telemetry, Context ambient, Map<?, ?> meta) {
    MetaGetter getter = new MetaGetter();
    Context context = propagator(telemetry).extract(Scopes.withoutIds(ambient), meta, getter);
    String ids = Scopes.idsIn(BAGGAGE.extract(Context.root(), meta, getter));
    return ids == null ? context : withIds(context, ids);
  }

  private static Context withIds(Context context, String ids) {
    return context.with(Baggage.fromContext(context).toBuilder().put(IDS_BAGGAGE_KEY, ids).build());
  }

  private static TextMapPropagator propagator(OpenTelemetry telemetry) {
    return telemetry.getPropagators().getTextMapPropagator().fields().contains(BAGGAGE_FIELD)
        ? TRACE_AND_BAGGAGE
        : TRACE;
  }

  private static final class MetaGetter implements TextMapGetter<Map<?, ?>> {
    @Override
    @SuppressWarnings("deprecation") // Older versions of the API require it.
    public Iterable<String> keys(Map<?, ?> meta) {
      return List.copyOf(TRACE_AND_BAGGAGE.fields());
    }

    @Override
    public @Nullable String get(@Nullable Map<?, ?> meta, String key) {
      return meta != null && meta.get(key) instanceof String value ? value : null;
    }
  }
}
