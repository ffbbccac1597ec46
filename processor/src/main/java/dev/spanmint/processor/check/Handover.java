package dev.spanmint.processor.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.lang.model.util.Elements;

/**
 * Where the processor and the javac plugin of one compilation meet. javac offers them no channel,
 * but gives both the same {@link Elements}, which serves as the compilation's identity.
 */
final class Handover {
  private static final Map<Elements, Receiver> RECEIVERS = new ConcurrentHashMap<>();

  private Handover() {}

  /**
   * The plugin, as the processor sees it. javac stops after a processor's error, before it looks at
   * any method body; an error that the plugin reports instead lets one compile show every mistake.
   */
  interface Receiver extends LateMessages {
    KeyRules rules();

    /** Runs the check once processing is over, at the site's place in the source. */
    void later(AnnotationCheck.Site site, Consumer<Place> check);
  }

  static void open(Elements compilation, Receiver receiver) {
    RECEIVERS.put(compilation, receiver);
  }

  /** Empty under ecj and kapt, and under Gradle, which loads the processor apart. */
  static Optional<Receiver> receiver(Elements compilation) {
    return Optional.ofNullable(RECEIVERS.get(compilation));
  }

  /**
   * Adds to the compilation's options, and returns them all. They travel as a system property,
   * because that is all that two class loaders share.
   */
  static CheckOptions share(Elements compilation, CheckOptions options) {
    String known = System.getProperty(property(compilation));
    CheckOptions all =
        known == null ? options : CheckOptions.ofPlugin(List.of(known.split(" "))).and(options);
    if (!options.enabled() || !options.allowed().isEmpty()) {
      System.setProperty(property(compilation), String.join(" ", all.arguments()));
    }
    return all;
  }

  static void close(Elements compilation) {
    RECEIVERS.remove(compilation);
    System.clearProperty(property(compilation));
  }

  private static String property(Elements compilation) {
    return "dev.spanmint.check." + System.identityHashCode(compilation);
  }
}
