package dev.spanmint.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.spi.services.AiServicesFactory;
import dev.spanmint.fixtures.Warnings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherFactoryTest extends Recorded {
  /** Its services tell how many it has been asked for. */
  public static class Counting implements AiServicesFactory {
    private int made;

    @Override
    @SuppressWarnings("unchecked")
    public <T> AiServices<T> create(AiServiceContext context) {
      int number = ++made;
      return new AiServices<>(context) {
        @Override
        public T build() {
          return (T) (IntSupplier) () -> number;
        }
      };
    }
  }

  @Test
  void oneInstanceOfItBuildsEveryServiceAndTheLogSaysSoOnce(@TempDir Path jar) throws IOException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(AiServicesFactory.class.getName()), Counting.class.getName());
    ServiceBuilders factory = new ServiceBuilders();
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (var both = new URLClassLoader(new URL[] {jar.toUri().toURL()}, usual)) {
      thread.setContextClassLoader(both);

      List<String> logged =
          Warnings.during(
              () -> assertThat(List.of(build(factory), build(factory))).containsExactly(1, 2));

      assertThat(logged).singleElement().asString().contains("Counting");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private int build(ServiceBuilders factory) {
    AiServices<IntSupplier> builder = factory.create(AiServiceContext.create(IntSupplier.class));
    return LangChain4jTracing.traced(spanmint, builder).build().getAsInt();
  }
}
