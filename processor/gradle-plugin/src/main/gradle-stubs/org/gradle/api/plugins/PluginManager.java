package org.gradle.api.plugins;

import org.gradle.api.Action;

public interface PluginManager {
  boolean hasPlugin(String id);

  void withPlugin(String id, Action<? super AppliedPlugin> action);
}
