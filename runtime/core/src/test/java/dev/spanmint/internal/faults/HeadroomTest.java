package dev.spanmint.internal.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class HeadroomTest {
  /** Every span that overflows the stack ends on a new one, and every span searches the kinds. */
  @Test
  void aKindIsNotedOnceHoweverOftenItNeedsANewStack() throws ReflectiveOperationException {
    for (int i = 0; i < 3; i++) {
      Headroom.runOnNewStack(HeadroomTest.class, () -> {});
    }

    Field kinds = Headroom.class.getDeclaredField("doneBefore");
    kinds.setAccessible(true);
    assertThat((Class<?>[]) kinds.get(null)).containsOnlyOnce(HeadroomTest.class);
  }
}
