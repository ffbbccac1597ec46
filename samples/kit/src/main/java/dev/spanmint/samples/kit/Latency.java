package dev.spanmint.samples.kit;

/** Stands for the time that a real service would take. */
public final class Latency {
  private Latency() {}

  /** Sleeps, or returns early and stays interrupted. */
  public static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
