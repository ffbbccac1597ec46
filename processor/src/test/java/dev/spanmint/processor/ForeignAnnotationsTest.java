package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.main;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** What other frameworks find on the user's class by reflection, they find on the wrapper. */
class ForeignAnnotationsTest {
  private static final JavaFileObject MARK =
      source(
          "Mark",
          """
          import java.lang.annotation.*;
          @Retention(RetentionPolicy.RUNTIME)
          @Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.PARAMETER, ElementType.TYPE_USE})
          @interface Mark {
            String[] value() default "default";
            long big() default 0;
            byte small() default 0;
            double ratio() default 0;
            char quote() default 0;
            Class<?>[] types() default {};
            TimeUnit unit() default TimeUnit.DAYS;
            Deprecated nested() default @Deprecated;
          }
          """);

  @Test
  void constructorsMethodsAndParametersKeepTheirs() throws Exception {
    Program program =
        Program.compileWithUnclaimed(
            MARK,
            source(
                "Bean",
                """
                @Mark class Bean {
                  @Mark("new") Bean(@Mark("dependency") String dependency) {}
                  @Mark(value = {}, big = 5_000_000_000L, small = -1, ratio = 0.0 / 0.0, quote = '\\'',
                      types = {int[].class, List.class}, unit = TimeUnit.HOURS, nested = @Deprecated(since = "1"))
                  @Tool String[] tool(@Mark({"a", "b"}) @Redact String[] city, List<@Mark String> tags) { return city; }
                }
                """));
    Class<?> bean = program.load("app.Bean");
    Class<?> wrapper = program.load("app.TracedBean");
    Method original = bean.getDeclaredMethod("tool", String[].class, List.class);
    Method override = wrapper.getDeclaredMethod("tool", String[].class, List.class);

    assertThat(override.getAnnotations()).containsExactly(original.getAnnotations()[0]);
    assertThat(override.getParameterAnnotations()[0])
        .containsExactly(original.getParameterAnnotations()[0][0]);
    assertThat(override.getAnnotatedParameterTypes())
        .isEqualTo(original.getAnnotatedParameterTypes());
    assertThat(override.getParameters()).extracting("name").containsExactly("city", "tags");
    assertThat(wrapper.getDeclaredConstructors()[0].getAnnotations())
        .containsExactly(bean.getDeclaredConstructors()[0].getAnnotations());
    assertThat(wrapper.getDeclaredConstructors()[0].getParameterAnnotations()[1])
        .containsExactly(bean.getDeclaredConstructors()[0].getParameterAnnotations()[0]);
    // So that it is not component-scanned, and can be proxied by class.
    assertThat(wrapper.getAnnotations()).isEmpty();
    assertThat(wrapper.getInterfaces()).isEmpty();
    assertThat(Modifier.isFinal(wrapper.getModifiers())).isFalse();
  }

  @Test
  void otherFrameworksToolsAreOverriddenWithoutASpan() throws Exception {
    Program program =
        Program.compileWithUnclaimed(
            source("org.springframework.ai.tool.annotation.Tool", runtimeAnnotation("Tool")),
            source("dev.langchain4j.agent.tool.Tool", runtimeAnnotation("Tool")),
            source("Base", "class Base { @dev.langchain4j.agent.tool.Tool void inherited() {} }"),
            source(
                "Kit",
                """
                class Kit extends Base {
                  @Agent int ask() { return spring(2); }
                  @org.springframework.ai.tool.annotation.Tool int spring(int n) { return n * 2; }
                  void plain() {}
                }
                """),
            main("assertThat(new TracedKit(spanmint).ask()).isEqualTo(4);"));

    assertThat(program.run().names()).containsExactly("invoke_agent ask");
    assertThat(program.load("app.TracedKit").getDeclaredMethods())
        .extracting(method -> Map.entry(method.getName(), method.getAnnotations().length))
        .containsExactlyInAnyOrder(
            Map.entry("ask", 0), Map.entry("spring", 1), Map.entry("inherited", 1));
  }

  @Test
  void nullableStaysWhereItWas() {
    JavaFileObject base =
        source(
            "Base",
            """
            import org.jspecify.annotations.*;
            class Base<T> { @Tool @Nullable T find(List<@Nullable T> all) { return null; } }
            """);
    JavaFileObject nulls =
        source(
            "Nulls",
            """
            import org.jspecify.annotations.*;
            @NullMarked class Nulls extends Base<String> {
              @Tool @Nullable String result(Map.@Nullable Entry<String, ? extends @Nullable Number> entry) { return null; }
              @Tool <T extends @Nullable Object> @Nullable T[] arrays(int @Nullable [][] grid, @Nullable String @Nullable ... rest) { return null; }
            }
            """);
    Program.compileWithUnclaimed(base, nulls);

    assertThat(Build.of(Sources.javac().compile(base, nulls)).sources().get("app/TracedNulls.java"))
        .containsIgnoringWhitespaces(
            "@NullMarked class TracedNulls",
            "private final @Nullable NullsSpans spans;",
            "@Nullable String result(Map.@Nullable Entry<String, ? extends @Nullable Number> entry)",
            "<T extends @Nullable Object> @Nullable T[] arrays(int @Nullable [][] grid, @Nullable String @Nullable ... rest)",
            "@Nullable String find(List<@Nullable String> all)");
  }

  static String runtimeAnnotation(String name) {
    return """
        @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
        public @interface %s { String description() default ""; boolean required() default true; }
        """
        .formatted(name);
  }
}
