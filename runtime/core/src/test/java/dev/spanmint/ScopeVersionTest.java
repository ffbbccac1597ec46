package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScopeVersionTest {
  @AutoClose final Telemetry telemetry = new Telemetry();

  @Test
  void spansCarryTheVersionOfThePom() {
    telemetry.spanmint().agent("helper").run(agent -> {});

    String version =
        telemetry.span("invoke_agent helper").getInstrumentationScopeInfo().getVersion();
    assertThat(System.getProperty("spanmint.version")).isIn(version, version + "-SNAPSHOT");
  }
}
