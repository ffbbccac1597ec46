package dev.spanmint.processor.model;

import java.util.List;

/** The classes that the runtime treats specially when it captures or scrubs a value. */
public final class ContentTypes {
  /** What the runtime searches, beside arrays and records. */
  public static final List<String> SEARCHED =
      List.of("java.util.Collection", "java.util.Map", "java.util.Map.Entry", "java.util.Optional");

  /** The JDK's classes that a record extends. */
  public static final List<String> ABOVE_RECORDS = List.of("java.lang.Object", "java.lang.Record");

  /** What the names of the runtime's own content start with, which needs no encoder. */
  public static final String RUNTIME_PREFIX = "dev.spanmint.content.";

  private ContentTypes() {}
}
