package org.gradle.api.artifacts.dsl;

import org.gradle.api.artifacts.Dependency;

public interface DependencyHandler {
  Dependency add(String configuration, Object notation);
}
