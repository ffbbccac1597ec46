package org.gradle.api.plugins;

public interface AppliedPlugin {}
