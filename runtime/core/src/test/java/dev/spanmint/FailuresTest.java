package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.EXCEPTION_STACKTRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
  @AutoClose final Telemetry telemetry = new Telemetry();
  final Spanmint spanmint = telemetry.spanmint();

  @Test
  void marksEverySpanItLeavesAndIsRecordedWhereItArose() {
    IOException failure = new IOException("secret");

    assertThatThrownBy(() -> failInATool(spanmint, failure))
        .isSameAs(failure)
        .hasNoSuppressedExceptions();

    assertThat(telemetry.spans())
        .hasSize(2)
        .allSatisfy(
            span -> {
              assertThat(span.getStatus()).isEqualTo(StatusData.error());
              assertThat(span.getAttributes().get(ERROR_TYPE)).isEqualTo("java.io.IOException");
            });
    assertThat(telemetry.span("invoke_agent a").getEvents()).isEmpty();
    assertThat(telemetry.span("execute_tool t").getEvents())
        .singleElement()
        .satisfies(
            event ->
                assertThat(event.getAttributes().get(EXCEPTION_STACKTRACE))
                    .startsWith("java.io.IOException\n\tat dev.spanmint.FailuresTest"));
    assertThat(Span.current().getSpanContext().isValid()).isFalse();
  }

  @Test
  void aHandledFailureLeavesTheParentAlone() {
    spanmint.agent("a").run(agent -> spanmint.tool("t").run(ToolSpan::toolError));

    assertThat(telemetry.attributes("execute_tool t")).containsEntry("error.type", "tool_error");
    assertThat(telemetry.span("execute_tool t").getStatus()).isEqualTo(StatusData.error());
    assertThat(telemetry.span("invoke_agent a").getStatus()).isEqualTo(StatusData.unset());
  }

  @Test
  void wrappersAreNotTheErrorType() {
    spanmint
        .tool("t")
        .start()
        .fail(new CompletionException(new ExecutionException(new IOException())));

    assertThat(telemetry.attributes("execute_tool t"))
        .containsEntry("error.type", "java.io.IOException");
  }

  @Test
  void cancellationIsNoError() {
    spanmint.tool("t").start().fail(new CompletionException(new CancellationException()));
    spanmint.tool("t").start().fail(new InterruptedException());

    assertThat(telemetry.spans())
        .hasSize(2)
        .allSatisfy(
            span -> {
              assertThat(span.getStatus()).isEqualTo(StatusData.unset());
              assertThat(Telemetry.byName(span.getAttributes()))
                  .containsEntry("spanmint.cancelled", true)
                  .doesNotContainKey("error.type");
            });
  }

  @Test
  void messagesAppearWhenAskedForAndAreMasked() {
    Spanmint verbose =
        telemetry.spanmint(
            it -> it.exceptionMessages(true).masker((key, text) -> text.replace("1234", "#")));

    verbose
        .tool("t")
        .start()
        .fail(new IOException("card 1234", new IllegalStateException("pin 1234")));

    assertThat(telemetry.span("execute_tool t").getStatus().getDescription()).isEqualTo("card #");
    assertThat(telemetry.everything()).contains("pin #").doesNotContain("card 1234", "pin 1234");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET https://me:k3y@api.example:8443/k3y/chat?key=k3y failed|GET https://api.example:8443/... failed",
        "No route to \"http://localhost?key=k3y\"|No route to \"http://localhost/...\"",
        "400 No (path: /k3y/v1/messages)|400 No (path: /.../v1/messages)",
        "400 No (path: /v1/messages)|400 No (path: /v1/messages)",
        "See https://example.com/ or path: /etc/hosts|See https://example.com/ or path: /etc/hosts"
      })
  void addressesInMessagesLoseWhatCanHoldACredential(String message, String recorded) {
    Spanmint verbose = telemetry.spanmint(it -> it.captureContent(true));

    assertThatThrownBy(() -> failInATool(verbose, new IOException(message))).hasMessage(message);

    assertThat(telemetry.spans())
        .extracting(span -> span.getStatus().getDescription())
        .containsExactly(recorded, recorded);
    assertThat(telemetry.everything()).doesNotContain("k3y");
  }

  @Test
  void theLatestEditionRecordsExceptionsAsLogs() {
    Spanmint latest = telemetry.spanmint(it -> it.conventions(Conventions.GENAI_0_1));

    assertThatThrownBy(() -> failInATool(latest, new IOException()))
        .isInstanceOf(IOException.class);

    assertThat(telemetry.spans()).flatExtracting(SpanData::getEvents).isEmpty();
    assertThat(telemetry.events()).hasSize(1);
    assertThat(telemetry.events("gen_ai.execute_tool.exception").get(0).getSpanContext())
        .isEqualTo(telemetry.span("execute_tool t").getSpanContext());
  }

  @Test
  void aCycleOfCausesIsWrittenOnce() {
    IOException first = new IOException();
    first.initCause(new IllegalStateException(first));

    spanmint.tool("t").start().fail(first);

    assertThat(
            telemetry
                .span("execute_tool t")
                .getEvents()
                .get(0)
                .getAttributes()
                .get(EXCEPTION_STACKTRACE))
        .containsOnlyOnce("Caused by");
  }

  private static void failInATool(Spanmint spanmint, IOException failure) throws IOException {
    spanmint
        .agent("a")
        .run(
            agent ->
                spanmint
                    .tool("t")
                    .run(
                        tool -> {
                          throw failure;
                        }));
  }
}
