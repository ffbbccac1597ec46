package demo;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.service.AiServices;
import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jTracing;
import dev.spanmint.sdk.TraceTreeExporter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;

public interface Poet {
  String write(String request);

  static void main(String[] args) {
    var trees = SimpleSpanProcessor.create(TraceTreeExporter.create());
    var tracing = SdkTracerProvider.builder().addSpanProcessor(trees).build();
    var spanmint = Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build());

    var model =
        AnthropicChatModel.builder()
            .apiKey(System.getenv("ANTHROPIC_API_KEY"))
            .modelName("claude-sonnet-5")
            .listeners(LangChain4jTracing.listener(spanmint))
            .build();
    var service = LangChain4jTracing.traced(spanmint, AiServices.builder(Poet.class));
    System.out.println(service.chatModel(model).build().write("Write a haiku."));
  }
}
