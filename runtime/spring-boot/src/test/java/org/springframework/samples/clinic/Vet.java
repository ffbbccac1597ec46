package org.springframework.samples.clinic;

import dev.spanmint.annotations.Tool;

/** An application's bean under Spring's own package, where Spring's samples have theirs. */
public class Vet {
  @Tool
  public String examine() {
    return "healthy";
  }
}
