package dev.spanmint.internal.content;

import org.jspecify.annotations.Nullable;

/** Where a value stands: inside which other values, and inside how many strings. */
record Place(@Nullable Place parent, @Nullable Object owner, int depth, Escaping escaping) {
  static final int MAX_DEPTH = 64;
  static final Place ROOT = new Place(null, null, 0, Escaping.JSON);

  Place inside(@Nullable Object value) {
    return new Place(this, value, depth + 1, escaping);
  }

  Place quoted() {
    return new Place(parent, owner, depth, Escaping.NESTED);
  }

  @SuppressWarnings("ReferenceEquality") // Users' equals() may be slow, or recurse without end.
  boolean isInside(@Nullable Object value) {
    for (Place place = this; place != null && value != null; place = place.parent) {
      if (place.owner == value) {
        return true;
      }
    }
    return false;
  }
}
