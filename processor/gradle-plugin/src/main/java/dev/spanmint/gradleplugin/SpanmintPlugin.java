package dev.spanmint.gradleplugin;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.PluginManager;

/**
 * Adds Spanmint to a project, in this plugin's version: the runtime and the processor for Java, and
 * the DSL and the compiler plugin for Kotlin.
 */
public final class SpanmintPlugin implements Plugin<Project> {
  /** For Gradle. */
  public SpanmintPlugin() {}

  @Override
  public void apply(Project project) {
    PluginManager plugins = project.getPluginManager();
    plugins.withPlugin(
        "java",
        java -> {
          add(project, "implementation", "spanmint-runtime");
          add(project, "annotationProcessor", "spanmint-processor");
          add(project, "testAnnotationProcessor", "spanmint-processor");
        });
    plugins.withPlugin(
        "org.jetbrains.kotlin.jvm",
        kotlin -> {
          add(project, "implementation", "spanmint-kotlin");
          add(project, "kotlinCompilerPluginClasspath", "spanmint-kotlin-plugin");
        });
    project.afterEvaluate(
        evaluated -> {
          if (!plugins.hasPlugin("java")) {
            throw new IllegalStateException(
                "The plugin dev.spanmint needs java or kotlin(\"jvm\") in the same project.");
          }
        });
  }

  private static void add(Project project, String configuration, String artifact) {
    String version = SpanmintPlugin.class.getPackage().getImplementationVersion();
    project.getDependencies().add(configuration, "dev.spanmint:" + artifact + ":" + version);
  }
}
