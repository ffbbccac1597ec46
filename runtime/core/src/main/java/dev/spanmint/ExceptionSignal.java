package dev.spanmint;

/** Where an exception's type and stack frames are recorded. */
enum ExceptionSignal {
  SPAN_EVENT,
  LOG,
  BOTH
}
