package dev.spanmint.kotlinplugin

import org.apache.maven.plugin.MojoExecution
import org.apache.maven.project.MavenProject
import org.jetbrains.kotlin.maven.KotlinMavenPluginExtension
import org.jetbrains.kotlin.maven.PluginOption

/** What `<plugin>spanmint</plugin>` names among the `compilerPlugins` of a Maven build. */
public class SpanmintMavenExtension : KotlinMavenPluginExtension {
  override fun getCompilerPluginId(): String = PLUGIN_ID

  override fun isApplicable(project: MavenProject, execution: MojoExecution): Boolean = true

  override fun getPluginOptions(
    project: MavenProject,
    execution: MojoExecution,
  ): List<PluginOption> = listOf()
}
