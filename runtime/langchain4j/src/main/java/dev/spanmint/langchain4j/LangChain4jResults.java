package dev.spanmint.langchain4j;

import dev.langchain4j.service.TokenStream;
import dev.spanmint.generated.Invocation;

/**
 * Called by generated wrappers, and stays binary compatible. Applications use {@link
 * LangChain4jTracing}.
 */
public final class LangChain4jResults {
  private LangChain4jResults() {}

  /** Keeps a traced method's span open until its stream ends. Null passes through. */
  public static TokenStream tokenStream(Invocation invocation, TokenStream result) {
    return TracedTokenStream.of(invocation.detach(), result);
  }
}
