package dev.spanmint.samples.weather;

import dev.spanmint.samples.kit.Latency;

/** Stands for a weather service. It is always sunny here. */
final class WeatherStation {
  private WeatherStation() {}

  static String report(String city) {
    Latency.pause(190);
    return "24 degrees and sunny in " + city;
  }
}
