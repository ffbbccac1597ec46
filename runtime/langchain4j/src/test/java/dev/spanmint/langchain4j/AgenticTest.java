package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.agent.AgentInvocationException;
import dev.langchain4j.agentic.internal.SuspendedResponse;
import dev.langchain4j.agentic.planner.Action;
import dev.langchain4j.agentic.planner.InitPlanningContext;
import dev.langchain4j.agentic.planner.Planner;
import dev.langchain4j.agentic.planner.PlanningContext;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.langchain4j.agentic.scope.AgenticSystemSuspendedException;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class AgenticTest extends Served {
  public interface Expert {
    @Agent
    @UserMessage("{{city}}")
    String advise(@V("city") String city);
  }

  public interface Speaker {
    @Agent
    @UserMessage("hello")
    TokenStream speak(@V("city") String city);
  }

  public interface Trip {
    @Agent(name = "trip")
    String plan(@MemoryId String id, @V("city") String city);
  }

  public interface Talk {
    @Agent(name = "talk")
    TokenStream talk(@V("city") String city);
  }

  public interface AnnotatedTrip {
    @dev.spanmint.annotations.Flow(name = "journey")
    @Agent
    String plan(@V("city") String city);
  }

  public interface AnnotatedExpert {
    @dev.spanmint.annotations.Agent(name = "guide")
    @Agent
    @UserMessage("{{city}}")
    String advise(@V("city") String city);
  }

  /** An agent of plain code. */
  public class Clerk {
    @Agent(outputKey = "filed")
    public String file(@V("city") String city) {
      return model().chat("hello");
    }
  }

  public static class Waiter {
    @Agent
    public String await(AgenticScope scope) {
      throw new AgenticSystemSuspendedException(scope);
    }
  }

  @Test
  void nestedParallelAgentsAreOneTrace() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    UntypedAgent both =
        AgenticServices.parallelBuilder()
            .name("both")
            .subAgents(expert("food"), expert("sights"), new Clerk())
            .executor(pool)
            .build();

    assertThat(trip(both, expert("summary")).plan("c-1", "Cairo")).isEqualTo(ANSWER);

    assertOneTrace();
    assertThat(pool.submit(Context::current).get()).isSameAs(Context.root());
    pool.shutdown();
    SpanData root = span("invoke_workflow trip");
    assertThat(root).hasNoParent().hasAttribute(TOTAL_INPUT_TOKENS, 1100L);
    assertThat(namesBelow(root)).containsExactly("invoke_workflow both", "invoke_agent summary");
    assertThat(namesBelow(span("invoke_workflow both")))
        .containsExactlyInAnyOrder("invoke_agent food", "invoke_agent sights", "invoke_agent file");
    assertThat(namesBelow(span("invoke_agent food")))
        .containsExactlyInAnyOrder(CHAT, "execute_tool weather", "execute_tool weather", CHAT);
    assertThat(namesBelow(span("invoke_agent file"))).containsExactly(CHAT);
    assertThat(spans(""))
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"));
  }

  @Test
  void asynchronousAndMappedAgentsAreOneTrace() {
    Expert later =
        AgenticServices.agentBuilder(Expert.class)
            .chatModel(model())
            .async(true)
            .outputKey("later")
            .build();
    UntypedAgent each =
        AgenticServices.parallelMapperBuilder()
            .name("each")
            .subAgents(expert("food"))
            .itemsProvider("cities")
            .outputKey("meals")
            .build();

    AgenticServices.sequenceBuilder()
        .name("tour")
        .subAgents(later, each)
        .outputKey("later")
        .listener(LangChain4jTracing.agentListener(spanmint))
        .build()
        .invoke(Map.of("city", "hello", "cities", List.of("Cairo", "Rome")));

    assertOneTrace();
    assertThat(childrenOf(span("invoke_workflow each")))
        .hasSize(2)
        .allSatisfy(agent -> assertThat(childrenOf(agent)).hasSize(4));
    assertThat(span("invoke_workflow tour")).hasAttribute(TOTAL_INPUT_TOKENS, 800L);
  }

  @Test
  void supervisorIsAnAgentWithItsOwnCalls() {
    Iterator<String> plan =
        List.of(
                "{\"agentName\":\"food\",\"arguments\":{\"city\":\"hello\"}}",
                "{\"agentName\":\"done\",\"arguments\":{\"response\":\"Hi\"}}")
            .iterator();
    ChatModel planner =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return ChatResponse.builder().aiMessage(AiMessage.from(plan.next())).build();
          }

          @Override
          public List<ChatModelListener> listeners() {
            return List.of(LangChain4jTracing.listener(spanmint));
          }
        };

    AgenticServices.supervisorBuilder()
        .name("chief")
        .chatModel(planner)
        .subAgents(expert("food"))
        .listener(LangChain4jTracing.agentListener(spanmint))
        .build()
        .invoke("Eat");

    assertOneTrace();
    assertThat(namesBelow(span("invoke_agent chief")))
        .containsExactly("chat", "invoke_agent food", "chat");
  }

  @Test
  void failureIsOnTheAgentAndItsFlow() {
    Trip trip = trip(expert("summary"));

    assertThatThrownBy(() -> trip.plan("c-1", "refuse"))
        .isInstanceOf(AgentInvocationException.class);

    assertOneTrace();
    assertThat(spans(""))
        .hasSize(3)
        .allMatch(s -> s.getStatus().getStatusCode() == StatusCode.ERROR);
  }

  @Test
  void flowLastsAsLongAsTheStreamThatItReturns() {
    Speaker speaker =
        AgenticServices.agentBuilder(Speaker.class)
            .streamingChatModel(streamingModel())
            .outputKey("summary")
            .build();
    Talk talk =
        AgenticServices.sequenceBuilder(Talk.class)
            .subAgents(expert("food"), speaker)
            .outputKey("summary")
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build();

    assertThat(read(talk.talk("Cairo")).join()).isEqualTo("Hi");

    assertOneTrace();
    assertThat(span("invoke_workflow talk")).hasAttribute(TOTAL_INPUT_TOKENS, 500L);
  }

  @Test
  void agentAloneAndOneWithTheListenerTwiceHaveOneSpanEach() {
    Expert expert =
        AgenticServices.agentBuilder(Expert.class)
            .chatModel(model())
            .outputKey("summary")
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build();

    expert.advise("hello");
    assertOneTrace();
    assertThat(namesBelow(span("invoke_agent advise"))).containsExactly(CHAT);

    forgetSpans();
    trip(expert).plan("c-1", "hello");
    assertOneTrace();
    assertThat(spans("")).hasSize(3);
  }

  @Test
  void annotationsAsWellGiveNoSecondSpan() {
    AnnotatedExpert guide =
        AgenticServices.agentBuilder(AnnotatedExpert.class)
            .chatModel(model())
            .outputKey("summary")
            .build();
    AnnotatedTrip trip =
        AgenticServices.parallelBuilder(AnnotatedTrip.class)
            .subAgents(TracedAgenticTest_AnnotatedExpert.wrap(spanmint, guide), expert("food"))
            .outputKey("summary")
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build();

    assertThat(TracedAgenticTest_AnnotatedTrip.wrap(spanmint, trip).plan("hello")).isEqualTo("Hi");

    assertOneTrace();
    assertThat(spans("")).hasSize(5);
    assertThat(namesBelow(span("invoke_workflow journey")))
        .containsExactlyInAnyOrder("invoke_agent guide", "invoke_agent food");
  }

  @Test
  void suspensionEndsTheFlowAndLeavesNothingOnTheThread() {
    Object approval =
        AgenticServices.humanInTheLoopBuilder()
            .outputKey("approval")
            .responseProvider(scope -> new SuspendedResponse<String>("approval"))
            .build();
    Trip trip = trip(approval, expert("summary"));

    assertThatThrownBy(() -> trip.plan("c-1", "hello"))
        .isInstanceOf(AgenticSystemSuspendedException.class);

    assertOneTrace();
    assertThat(span("invoke_workflow trip").getStatus().getStatusCode())
        .isEqualTo(StatusCode.UNSET);
  }

  @Test
  void plainAgentsDirectlyBelowTheOutermostHaveOneSpanEach() {
    UntypedAgent both =
        AgenticServices.parallelBuilder()
            .subAgents(new Clerk(), new Clerk())
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build();
    both.invoke(Map.of("city", "Cairo"));
    assertOneTrace();
    forgetSpans();
    LangChain4jBeans.trace(both, () -> spanmint);

    both.invoke(Map.of("city", "Cairo"));

    assertOneTrace();
    assertThat(childrenOf(span("invoke_workflow")))
        .hasSize(2)
        .allSatisfy(agent -> assertThat(namesBelow(agent)).containsExactly(CHAT));
  }

  @Test
  void agentThatSuspendsLeavesNothingOnItsPool() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Trip trip =
        trip(
            AgenticServices.parallelBuilder()
                .subAgents(new Waiter(), new Clerk(), new Waiter())
                .executor(pool)
                .build());

    assertThatThrownBy(() -> trip.plan("c-1", "hello"))
        .isInstanceOf(AgenticSystemSuspendedException.class);

    assertThat(pool.submit(Context::current).get()).isSameAs(Context.root());
    pool.shutdown();
    assertOneTrace();
    assertThat(spans("invoke_agent await")).hasSize(2);
    assertThat(spans("invoke_workflow")).hasSize(2);
  }

  @Test
  void errorInAWorkflowsOwnCodeFailsItAndLeavesNothingOnTheThread() {
    Error error = new AssertionError();
    assertFailsCleanly(
        AgenticServices.loopBuilder()
            .subAgents(new Clerk())
            .exitCondition(
                scope -> {
                  throw error;
                })
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build(),
        error);
    assertFailsCleanly(
        AgenticServices.sequenceBuilder()
            .subAgents(new Clerk())
            .output(
                scope -> {
                  model().chat("hello");
                  throw error;
                })
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build(),
        error);
    assertFailsCleanly(
        AgenticServices.sequenceBuilder()
            .subAgents(expert("food"))
            .errorHandler(
                failure -> {
                  throw error;
                })
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build(),
        error);
  }

  @Test
  void soDoesAPlannerThatFailsToStart() {
    RuntimeException failure = new IllegalStateException();
    Planner planner =
        new Planner() {
          @Override
          public void init(InitPlanningContext context) {
            throw failure;
          }

          @Override
          public Action nextAction(PlanningContext context) {
            return done();
          }
        };

    assertFailsCleanly(
        AgenticServices.plannerBuilder()
            .subAgents(new Clerk())
            .planner(() -> planner)
            .listener(LangChain4jTracing.agentListener(spanmint))
            .build(),
        failure);
  }

  @Test
  void programsOwnConversationWinsOverTheMemoryId() {
    try (Scope turn = spanmint.scope().conversation("own").makeCurrent()) {
      trip(expert("summary")).plan("memory", "hello");
    }

    assertThat(spans(""))
        .hasSize(3)
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "own"));
  }

  private void assertFailsCleanly(UntypedAgent workflow, Throwable failure) {
    assertThatThrownBy(() -> workflow.invoke(Map.of("city", "refuse"))).isSameAs(failure);
    assertOneTrace();
    assertThat(span("invoke_workflow").getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    forgetSpans();
  }

  private Trip trip(Object... agents) {
    return AgenticServices.sequenceBuilder(Trip.class)
        .subAgents(agents)
        .outputKey("summary")
        .listener(LangChain4jTracing.agentListener(spanmint))
        .build();
  }

  private Expert expert(String name) {
    return AgenticServices.agentBuilder(Expert.class)
        .name(name)
        .chatModel(model())
        .tools(new ServiceTest.PlainTools())
        .executeToolsConcurrently()
        .outputKey(name)
        .build();
  }
}
