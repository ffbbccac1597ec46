package dev.spanmint.content;

/** Text that is JSON already. It is embedded as JSON or, if malformed or cut short, as a string. */
public record Json(String text) {}
