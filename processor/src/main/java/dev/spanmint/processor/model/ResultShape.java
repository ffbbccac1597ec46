package dev.spanmint.processor.model;

/** How a method delivers its result, which decides when its span ends. */
public enum ResultShape {
  VOID(Library.RUNTIME),
  /** A plain value, or a {@code CompletionStage}, which the runtime recognises and follows. */
  VALUE(Library.RUNTIME),
  STREAM(Library.RUNTIME),
  INT_STREAM(Library.RUNTIME),
  LONG_STREAM(Library.RUNTIME),
  DOUBLE_STREAM(Library.RUNTIME),
  ITERATOR(Library.RUNTIME),
  /** A client's {@code StreamResponse} or {@code AsyncStreamResponse}. */
  ANTHROPIC_STREAM(Library.ANTHROPIC),
  OPENAI_STREAM(Library.OPENAI),
  PUBLISHER(Library.RUNTIME),
  MONO(Library.REACTOR),
  FLUX(Library.REACTOR),
  TOKEN_STREAM(Library.LANGCHAIN4J),
  /** The result of a Kotlin suspend function, whose last parameter is the continuation. */
  SUSPEND(Library.KOTLIN),
  KOTLIN_FLOW(Library.KOTLIN),
  DEFERRED(Library.KOTLIN);

  private final Library library;

  ResultShape(Library library) {
    this.library = library;
  }

  /** The artifact that follows such a result to its end. */
  public Library library() {
    return library;
  }
}
