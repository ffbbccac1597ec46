package dev.spanmint.testing;

import static java.util.Objects.requireNonNull;

import dev.spanmint.SpanmintBuilder;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each JUnit test a {@link TraceRecorder} of its own, as a parameter of the test and of its
 * {@code @BeforeEach} and {@code @AfterEach} methods. Tests may run in parallel.
 *
 * <pre>{@code
 * @ExtendWith(SpanmintExtension.class)
 * class WeatherTest {
 *   @Test
 *   void looksItUp(TraceRecorder recorder) { ... }
 * }
 * }</pre>
 */
public final class SpanmintExtension implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(SpanmintExtension.class);

  private final Consumer<SpanmintBuilder> settings;

  /** Uses the settings of {@link TraceRecorder#create()}. */
  public SpanmintExtension() {
    this(settings -> {});
  }

  /** Applies your own settings to each recorder: for a {@code @RegisterExtension} field. */
  public SpanmintExtension(Consumer<SpanmintBuilder> settings) {
    this.settings = requireNonNull(settings, "settings");
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TraceRecorder.class;
  }

  @Override
  public TraceRecorder resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "A TraceRecorder belongs to one test. Take it in the test or in a @BeforeEach method.");
    }
    // JUnit 6 renames getOrComputeIfAbsent, and these two are in every version.
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    TraceRecorder recorder = store.get(context.getUniqueId(), TraceRecorder.class);
    if (recorder == null) {
      recorder = TraceRecorder.create(settings);
      store.put(context.getUniqueId(), recorder);
    }
    return recorder;
  }
}
