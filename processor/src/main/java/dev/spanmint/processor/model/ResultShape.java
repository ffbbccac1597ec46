package dev.spanmint.processor.model;

/** How a method delivers its result, which decides when its span ends. */
public enum ResultShape {
  VOID(Library.RUNTIME, "returned"),
  /** A plain value, or a {@code CompletionStage}, which the runtime recognises and follows. */
  VALUE(Library.RUNTIME, "returned"),
  STREAM(Library.RUNTIME, "returnedStream"),
  INT_STREAM(Library.RUNTIME, "returnedIntStream"),
  LONG_STREAM(Library.RUNTIME, "returnedLongStream"),
  DOUBLE_STREAM(Library.RUNTIME, "returnedDoubleStream"),
  ITERATOR(Library.RUNTIME, "returnedIterator"),
  /** A client's {@code StreamResponse} or {@code AsyncStreamResponse}. */
  ANTHROPIC_STREAM(Library.ANTHROPIC, "returned"),
  OPENAI_STREAM(Library.OPENAI, "returned"),
  PUBLISHER(Library.RUNTIME, "returnedPublisher"),
  MONO(Library.REACTOR, "mono"),
  FLUX(Library.REACTOR, "flux"),
  TOKEN_STREAM(Library.LANGCHAIN4J, "tokenStream"),
  /** The result of a Kotlin suspend function, whose last parameter is the continuation. */
  SUSPEND(Library.KOTLIN, "suspending"),
  KOTLIN_FLOW(Library.KOTLIN, "flow"),
  DEFERRED(Library.KOTLIN, "deferred");

  private final Library library;
  private final String ending;

  ResultShape(Library library, String ending) {
    this.library = library;
    this.ending = ending;
  }

  /** The artifact that follows such a result to its end. */
  public Library library() {
    return library;
  }

  /**
   * The method that takes such a result: the invocation's own for {@link Library#RUNTIME}, and else
   * one of the library's entry point.
   */
  public String ending() {
    return ending;
  }

  /** Whether each subscription has a span, rather than the call. */
  public boolean isCold() {
    return this == PUBLISHER || this == MONO || this == FLUX || this == KOTLIN_FLOW;
  }
}
