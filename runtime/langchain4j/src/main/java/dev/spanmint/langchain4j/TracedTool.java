package dev.spanmint.langchain4j;

import static java.util.stream.Collectors.joining;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import dev.spanmint.ToolSpan;
import dev.spanmint.content.Json;
import dev.spanmint.spi.Provisional;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Scope;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Gives a tool's calls a span, which an annotated method inside takes over. */
record TracedTool(ToolSpecification tool, ToolExecutor executor) implements ToolExecutor {
  static void fit(ToolService tools) {
    for (ToolSpecification tool : tools.toolSpecifications()) {
      tools.toolExecutors().computeIfPresent(tool.name(), (name, executor) -> of(tool, executor));
    }
  }

  static ToolProvider providedBy(ToolProvider provider) {
    return Forwarding.complete(ToolProvider.class, new Provider(provider), provider);
  }

  private static ToolExecutor of(ToolSpecification tool, ToolExecutor executor) {
    return Forwarding.decoratorOf(executor) instanceof TracedTool
        ? executor
        : Forwarding.complete(ToolExecutor.class, new TracedTool(tool, executor), executor);
  }

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    return executor.execute(request, memoryId);
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext invocation) {
    Supplier<ToolExecutionResult> work = () -> executor.executeWithContext(request, invocation);
    ServiceCall call = ServiceCall.of(invocation);
    if (call == null) {
      return work.get();
    }
    ToolSpan span = start(call, request);
    return Steps.now(span, work, offer(span, request));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext invocation) {
    Supplier<CompletableFuture<ToolExecutionResult>> work =
        () -> executor.executeAsync(request, invocation);
    ServiceCall call = ServiceCall.of(invocation);
    if (call == null) {
      return work.get();
    }
    ToolSpan span = start(call, request);
    return Steps.later(span, call.parent(), work, offer(span, request));
  }

  private ToolSpan start(ServiceCall call, ToolExecutionRequest request) {
    return call.spanmint
        .tool(tool.name())
        .description(tool.description())
        .callId(request.id())
        .parent(call.parent())
        .start();
  }

  /** Content comes last, since what takes the span over may redact some. */
  private static Steps.Reader<ToolExecutionResult> offer(
      ToolSpan span, ToolExecutionRequest request) {
    Provisional provisional = Provisional.of(span);
    return (result, failure) -> {
      provisional.release();
      if (result != null && result.isError()) {
        span.toolError();
      }
      if (span.hasEnded() || !span.wantsContent()) {
        return;
      }
      // Arguments that do not fit never reach the method, which alone knows what is redacted.
      if (failure != null && Steps.unwrapped(failure) instanceof ToolArgumentsException) {
        span.redact(request.arguments());
      } else if (request.arguments() != null) {
        span.arguments(new Json(request.arguments()));
      }
      if (result != null) {
        span.result(textOf(result));
      }
    };
  }

  private static String textOf(ToolExecutionResult result) {
    return result.resultContents().stream()
        .map(part -> part instanceof TextContent text ? text.text() : "[" + part.type() + "]")
        .collect(joining("\n"));
  }

  private record Provider(ToolProvider provider) implements ToolProvider {
    @Override
    public ToolProviderResult provideTools(ToolProviderRequest request) {
      ServiceCall call = ServiceCall.of(request.invocationContext());
      if (call == null) {
        return provider.provideTools(request);
      }
      try (Scope current = Scopes.enter(call.parent())) {
        ToolProviderResult tools = provider.provideTools(request);
        return tools == null ? tools : Faults.quietly(() -> traced(tools), tools);
      }
    }

    @Override
    public boolean isDynamic() {
      return provider.isDynamic();
    }

    private static ToolProviderResult traced(ToolProviderResult tools) {
      ToolProviderResult.Builder traced = ToolProviderResult.builder();
      for (AiServiceTool tool : tools.aiServiceTools()) {
        traced.add(
            tool.toBuilder()
                .toolExecutor(of(tool.toolSpecification(), tool.toolExecutor()))
                .build());
      }
      return traced.build();
    }
  }
}
