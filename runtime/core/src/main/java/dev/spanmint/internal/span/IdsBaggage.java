package dev.spanmint.internal.span;

import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.baggage.BaggageBuilder;
import io.opentelemetry.api.baggage.BaggageEntry;
import io.opentelemetry.api.baggage.BaggageEntryMetadata;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The application's baggage, and one entry with the ids that shows only while no model call is
 * open. Many a model's span is never made current, so its request is sent in the context around it.
 */
final class IdsBaggage implements Baggage {
  /** One entry holds all ids, so that merging two baggages cannot mix two users'. */
  static final String KEY = "spanmint.ids";

  /** The ids of one span or scope, and the model calls that have started directly in it. */
  static final class Gate {
    final String ids;

    /** False for ids that another service has sent, and that no turn has taken yet. */
    final boolean own;

    private final Queue<BooleanSupplier> calls;

    Gate(String ids, boolean own) {
      this(ids, own, new ConcurrentLinkedQueue<>());
    }

    private Gate(String ids, boolean own, Queue<BooleanSupplier> calls) {
      this.ids = ids;
      this.own = own;
      this.calls = calls;
    }

    /** Returns a gate for received ids that is shut whenever this one is. */
    Gate forReceived(String received) {
      return new Gate(received, /* own= */ false, calls);
    }

    void shutWhile(BooleanSupplier callIsOpen) {
      forgetEnded();
      calls.add(callIsOpen);
    }

    private boolean isShut() {
      forgetEnded();
      return !calls.isEmpty();
    }

    private void forgetEnded() {
      calls.removeIf(isOpen -> !isOpen.getAsBoolean());
    }
  }

  private final Baggage rest;
  private final Gate gate;

  IdsBaggage(Baggage baggage, Gate gate) {
    this.rest = without(baggage);
    this.gate = gate;
  }

  /** Returns the ids in any baggage, whether or not they show. */
  static @Nullable String idsIn(Baggage baggage) {
    return baggage instanceof IdsBaggage gated ? gated.gate.ids : baggage.getEntryValue(KEY);
  }

  static Baggage without(Baggage baggage) {
    if (baggage instanceof IdsBaggage gated) {
      return gated.rest;
    }
    return idsIn(baggage) == null ? baggage : baggage.toBuilder().remove(KEY).build();
  }

  private Baggage shown() {
    return gate.isShut() ? rest : rest.toBuilder().put(KEY, gate.ids).build();
  }

  @Override
  public int size() {
    return shown().size();
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super BaggageEntry> consumer) {
    shown().forEach(consumer);
  }

  @Override
  public Map<String, BaggageEntry> asMap() {
    return shown().asMap();
  }

  @Override
  public @Nullable String getEntryValue(String key) {
    return shown().getEntryValue(key);
  }

  /** What is built keeps the gate, unless the application removes the entry. */
  @Override
  public BaggageBuilder toBuilder() {
    BaggageBuilder entries = rest.toBuilder().put(KEY, gate.ids);
    return new BaggageBuilder() {
      @Override
      public BaggageBuilder put(String key, String value, BaggageEntryMetadata metadata) {
        entries.put(key, value, metadata);
        return this;
      }

      @Override
      public BaggageBuilder remove(String key) {
        entries.remove(key);
        return this;
      }

      @Override
      public Baggage build() {
        Baggage built = entries.build();
        return gate.ids.equals(idsIn(built)) ? new IdsBaggage(built, gate) : built;
      }
    };
  }
}
