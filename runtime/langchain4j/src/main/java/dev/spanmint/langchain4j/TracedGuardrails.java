package dev.spanmint.langchain4j;

import dev.langchain4j.guardrail.GuardrailRequest;
import dev.langchain4j.guardrail.GuardrailResult;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailExecutor;
import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailExecutor;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.internal.CancellationChain;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.spanmint.GuardrailSpan;
import dev.spanmint.annotations.Guardrail;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Gives each guardrail's check a span. It replaces what runs the guardrails, and not those
 * themselves, since LangChain4j names their classes in its exceptions and events.
 */
final class TracedGuardrails {
  private TracedGuardrails() {}

  static void fit(GuardrailService service) {
    TracedGuardrails.<InputGuardrailExecutor>replace(
        service, "inputGuardrails", InputGuardrailExecutor.class, Input::new);
    TracedGuardrails.<OutputGuardrailExecutor>replace(
        service, "outputGuardrails", OutputGuardrailExecutor.class, Output::new);
  }

  /** An executor of any other class is ours already, or does more than ours would. */
  @SuppressWarnings("unchecked")
  private static <E> void replace(
      GuardrailService service, String field, Class<E> standard, UnaryOperator<E> traced) {
    if (PrivateFields.get(service, field) instanceof Map<?, ?> byMethod) {
      ((Map<?, E>) byMethod)
          .replaceAll((method, own) -> own.getClass() == standard ? traced.apply(own) : own);
    }
  }

  private static <R extends GuardrailResult<R>> R now(
      GuardrailRequest<?> request, Object guardrail, String name, Supplier<R> check) {
    ServiceCall call = ServiceCall.of(request.requestParams().invocationContext());
    if (call == null) {
      return check.get();
    } else if (Annotations.isTracedAs(Guardrail.class, guardrail)) {
      return call.parent().wrapSupplier(check).get();
    }
    GuardrailSpan span = call.spanmint.guardrail(name).parent(call.parent()).start();
    return Steps.now(span, check, reader(span));
  }

  private static <R extends GuardrailResult<R>> CompletableFuture<R> later(
      GuardrailRequest<?> request,
      Object guardrail,
      String name,
      Supplier<CompletableFuture<R>> check) {
    ServiceCall call = ServiceCall.of(request.requestParams().invocationContext());
    if (call == null) {
      return check.get();
    } else if (Annotations.isTracedAs(Guardrail.class, guardrail)) {
      return call.parent().wrapSupplier(check).get();
    }
    GuardrailSpan span = call.spanmint.guardrail(name).parent(call.parent()).start();
    return Steps.later(span, call.parent(), check, reader(span));
  }

  private static <R extends GuardrailResult<R>> Steps.Reader<R> reader(GuardrailSpan span) {
    return (result, failure) -> {
      if (result != null) {
        span.blocked(!result.isSuccess());
      }
    };
  }

  private static final class Input extends InputGuardrailExecutor {
    Input(InputGuardrailExecutor own) {
      super(own.config(), own.guardrails());
    }

    @Override
    protected InputGuardrailResult validate(InputGuardrailRequest request, InputGuardrail check) {
      return now(request, check, check.name(), () -> super.validate(request, check));
    }

    @Override
    protected CompletableFuture<InputGuardrailResult> validateAsync(
        InputGuardrailRequest request, InputGuardrail check, CancellationChain chain) {
      return later(request, check, check.name(), () -> super.validateAsync(request, check, chain));
    }
  }

  private static final class Output extends OutputGuardrailExecutor {
    Output(OutputGuardrailExecutor own) {
      super(own.config(), own.guardrails());
    }

    @Override
    protected OutputGuardrailResult validate(
        OutputGuardrailRequest request, OutputGuardrail check) {
      return now(request, check, check.name(), () -> super.validate(request, check));
    }

    @Override
    protected CompletableFuture<OutputGuardrailResult> validateAsync(
        OutputGuardrailRequest request, OutputGuardrail check, CancellationChain chain) {
      return later(request, check, check.name(), () -> super.validateAsync(request, check, chain));
    }
  }
}
