package dev.spanmint.docs;

import dev.spanmint.ChatSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.content.Fields;
import dev.spanmint.sdk.TraceFileExporter;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;

final class ByHand {
  private ByHand() {}

  static void writingAFile(SdkTracerProviderBuilder tracing) {
    tracing.addSpanProcessor(
        SimpleSpanProcessor.create(TraceFileExporter.create(Path.of("traces.jsonl"))));
  }

  static String turn(Spanmint spanmint) {
    try (Scope turn = spanmint.scope().conversation("c-1").user("u-7").makeCurrent()) {
      return spanmint.agent("helper").call(agent -> reply(spanmint));
    }
  }

  static String reply(Spanmint spanmint) {
    return spanmint
        .chat("anthropic", "claude-sonnet-5")
        .call(
            chat -> {
              chat.inputTokens(512).outputTokens(41).finishReason("end_turn");
              return "Sunny.";
            });
  }

  static void judge(Spanmint spanmint, ChatSpan chat) {
    spanmint.evaluation("relevance").parent(chat.context()).score(0.9).label("pass").emit();
  }

  static List<String> forecasts(Spanmint spanmint, ExecutorService pool, List<String> cities) {
    ExecutorService tools = Context.taskWrapping(pool);
    List<CompletableFuture<String>> calls = new ArrayList<>();
    for (String city : cities) {
      calls.add(CompletableFuture.supplyAsync(() -> weather(spanmint, city), tools));
    }
    return calls.stream().map(CompletableFuture::join).toList();
  }

  private static String weather(Spanmint spanmint, String city) {
    return spanmint.tool("get_weather").input(() -> Fields.of("city", city)).call(tool -> "Sunny");
  }
}
