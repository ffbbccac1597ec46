package dev.spanmint.springboot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;

/**
 * Tells whether a request to Anthropic asks for prompt caching, on Spring AI 1. Its options return
 * other types than those this module is compiled against, so their getters are found at start-up.
 */
final class SpringAi1Caching {
  private record Getters(Class<?> options, MethodHandle cache, MethodHandle strategy) {}

  private final @Nullable Getters getters = SpringAi1.IN_USE ? findGetters() : null;

  boolean isAskedFor(@Nullable ChatOptions options) {
    if (getters == null || !getters.options().isInstance(options)) {
      return false;
    }
    try {
      Object cache = getters.cache().invoke(options);
      return cache != null && !((Enum<?>) getters.strategy().invoke(cache)).name().equals("NONE");
    } catch (Throwable unreadable) {
      // No figure is better than one that may be wrong.
      return true;
    }
  }

  private static @Nullable Getters findGetters() {
    try {
      Class<?> options = Class.forName(SpringAiHandler.ANTHROPIC_OPTIONS);
      Method cache = options.getMethod("getCacheOptions");
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      return new Getters(
          options,
          lookup.unreflect(cache),
          lookup.unreflect(cache.getReturnType().getMethod("getStrategy")));
    } catch (ReflectiveOperationException noAnthropicWithCaching) {
      return null;
    }
  }
}
