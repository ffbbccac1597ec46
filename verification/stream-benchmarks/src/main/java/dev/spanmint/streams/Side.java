package dev.spanmint.streams;

import org.jspecify.annotations.Nullable;

/** All that makes calls with Spanmint, or all that makes them without it. */
final class Side {
  final SpanCheck check = new SpanCheck();
  final Clients clients;

  private final String url;
  private final boolean traced;
  private @Nullable Application application;

  Side(String url, boolean traced) {
    this.url = url;
    this.traced = traced;
    clients = new Clients(url, traced, check);
  }

  Application application() {
    if (application == null) {
      application = new Application(url, traced, check);
    }
    return application;
  }
}
