package org.gradle.api;

import org.gradle.api.artifacts.dsl.DependencyHandler;
import org.gradle.api.plugins.PluginManager;

public interface Project {
  PluginManager getPluginManager();

  DependencyHandler getDependencies();

  void afterEvaluate(Action<? super Project> action);
}
