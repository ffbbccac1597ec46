package dev.spanmint.openai;

import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.openai.client.OpenAIClient;
import com.openai.core.JsonMissing;
import com.openai.core.Sleeper;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.services.blocking.ChatService;
import dev.spanmint.fixtures.Decorators;
import dev.spanmint.fixtures.Decorators.Tenant;
import dev.spanmint.fixtures.Warnings;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class UnchangedProgramTest extends ClientFixture {
  private static final Pattern SERVICE = Pattern.compile("com.openai.(client|services)");

  private final Set<Class<?>> proxied = new HashSet<>();

  @Test
  void everyServiceOfThisVersionIsThereAndStaysTheSame() throws ReflectiveOperationException {
    visit(OpenAIClient.class, client, bare);

    // The client and eleven services, each blocking or asynchronous, and parsed or raw. The others
    // depend on the version.
    assertThat(proxied)
        .filteredOn(type -> !type.getName().matches(".*([Bb]eta|Decision|Video).*"))
        .hasSize(12 * 2 * 2);
  }

  private void visit(Class<?> type, Object traced, Object untraced)
      throws ReflectiveOperationException {
    if (traced == untraced || !proxied.add(type)) {
      return;
    }
    // Spring lists a bean's methods, which loads every type that they name.
    assertThat(traced.getClass().getDeclaredMethods()).isNotEmpty();
    assertThat(traced).hasToString(untraced.toString()).isEqualTo(traced).isNotEqualTo(untraced);
    for (Method method : type.getMethods()) {
      if (method.getParameterCount() == 0
          && SERVICE.matcher(method.getReturnType().getName()).lookingAt()) {
        assertThat(method.invoke(traced)).isSameAs(method.invoke(traced));
        visit(method.getReturnType(), method.invoke(traced), method.invoke(untraced));
      }
    }
  }

  @Test
  void anInterruptedWaitForARetryThrowsWhatTheBareClientThrows() {
    InterruptedException interrupted = new InterruptedException();
    var sleeper = Decorators.throwing(Sleeper.class, "sleep", interrupted);
    var completions = client.withOptions(options -> options.sleeper(sleeper)).chat().completions();
    var structured = chat().responseFormat(ChatCompletionsTest.Answer.class).build();
    server.reply(429, BUSY).reply(429, BUSY).reply(429, BUSY);

    assertThatThrownBy(() -> completions.create(chat().build())).isSameAs(interrupted);
    assertThatThrownBy(() -> completions.create(structured)).isSameAs(interrupted);
    assertThatThrownBy(() -> completions.retrieve("c1")).isSameAs(interrupted);

    assertThat(telemetry.spans()).hasSize(2);
  }

  @Test
  void theApplicationsDecoratorIsStillCalledAndKeepsItsInterfaces() {
    AtomicInteger asked = new AtomicInteger();
    OpenAIClient own =
        Decorators.of(
            OpenAIClient.class, bare, Map.of("tenant", () -> "acme", "chat", () -> count(asked)));
    server.reply(COMPLETION);

    OpenAIClient traced = OpenAiTracing.wrap(spanmint, OpenAiTracing.wrap(spanmint, own));
    traced.chat().completions().create(chat().build());

    assertThat(((Tenant) traced).tenant()).isEqualTo("acme");
    assertThat(asked).hasValue(1);
    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
  }

  @Test
  void aDecoratorGetsTheVeryOverloadThatWasCalled() {
    List<String> heard = new ArrayList<>();
    OpenAIClient traced = OpenAiTracing.wrap(spanmint, listening(OpenAIClient.class, bare, heard));
    Class<?> answer = ChatCompletionsTest.Answer.class;
    String response =
        "{'id':'r','status':'completed','usage':{'input_tokens':7,'output_tokens':2}}";
    server.reply(COMPLETION).reply(response);

    traced.chat().completions().create(chat().responseFormat(answer).build());
    traced
        .responses()
        .create(ResponseCreateParams.builder().model("gpt-5").input("Hi").text(answer).build());

    assertThat(heard)
        .containsExactly("StructuredChatCompletionCreateParams", "StructuredResponseCreateParams");
    assertThat(telemetry.spans()).map(span -> tokens(span)).containsExactly("1000/500", "7/2");
  }

  /** Notes the type of each request that is given to the target or to one of its services. */
  private static <T> T listening(Class<T> type, Object target, List<String> heard) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().equals("create")) {
                heard.add(method.getParameterTypes()[0].getSimpleName());
              }
              Object result = method.invoke(target, arguments);
              Class<?> returned = method.getReturnType();
              return returned.getName().endsWith("Service")
                  ? listening(returned, result, heard)
                  : result;
            }));
  }

  private ChatService count(AtomicInteger asked) {
    asked.incrementAndGet();
    return bare.chat();
  }

  @Test
  void aClientThatCannotBeTracedIsReturnedWithOneWarning() {
    OpenAIClient odd =
        Decorators.throwing(OpenAIClient.class, "withOptions", new NoSuchMethodError("baseUrl"));

    List<String> warnings =
        Warnings.during(
            () -> {
              assertThat(OpenAiTracing.wrap(spanmint, odd)).isSameAs(odd);
              assertThat(OpenAiTracing.wrap(spanmint, odd)).isSameAs(odd);
            });

    assertThat(warnings).singleElement().asString().contains("cannot be traced", "baseUrl");
  }

  @Test
  void aTypedMethodThatIsMissingLeavesTheWholeValue() {
    var whole = embed().build()._body();

    assertThat(Values.jsonOr(UnchangedProgramTest::missing, whole))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsEntry("model", "text-embedding-3-small");
    assertThat(Values.jsonOr(UnchangedProgramTest::missing, JsonMissing.of())).isNull();
  }

  private static Object missing() {
    throw new NoSuchMethodError();
  }

  @Test
  void aValueThatTheCallerPutsInAFutureIsNotCountedAsAReply() {
    server.reply(COMPLETION).stall();
    var fallback = bare.chat().completions().create(chat().build());

    var pending = client.async().chat().completions().create(chat().build());
    pending.complete(fallback);

    assertThat(pending.join()).isSameAs(fallback);
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.cancelled", true)
        .doesNotContainKey("gen_ai.usage.input_tokens");
  }
}
