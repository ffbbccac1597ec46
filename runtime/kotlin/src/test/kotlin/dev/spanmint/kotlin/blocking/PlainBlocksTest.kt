package dev.spanmint.kotlin.blocking

import dev.spanmint.kotlin.BlocksTest.Companion.EVERY_SPAN
import dev.spanmint.kotlin.Recording
import dev.spanmint.kotlin.SpendTest.Companion.TENANT
import dev.spanmint.kotlin.currentSpanName
import dev.spanmint.kotlin.get
import io.opentelemetry.context.Context
import java.io.IOException
import kotlin.concurrent.thread
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

class PlainBlocksTest : Recording() {
  @Test
  fun `a block is current for the code that it calls`() {
    val seen =
      spanmint.conversation("c-1") {
        agent("helper") {
          conversation(null, user = "u-7") {
            chat("anthropic", "claude-sonnet-5") {
              inputTokens = 512
              currentSpanName()
            }
          }
        }
      }

    assertThat(seen).isEqualTo("chat claude-sonnet-5")
    assertThat(span("chat claude-sonnet-5")["gen_ai.conversation.id"]).isEqualTo("c-1")
    assertThat(span("chat claude-sonnet-5")["user.id"]).isEqualTo("u-7")
    assertThat(span("invoke_agent helper")["spanmint.total.input_tokens"]).isEqualTo(512L)
  }

  @Test
  fun `return, break and continue leave a block and end its span`() {
    fun firstHit(): Int {
      spanmint.conversation("c-1") {
        agent("helper") {
          for (attempt in 1..5) {
            tool("skipped") { if (attempt == 1) continue }
            tool("last") { break }
          }
          tool("found") {
            return 7
          }
        }
      }
    }

    assertThat(firstHit()).isEqualTo(7)
    assertThat(Context.current()).isSameAs(Context.root())
    assertSpans(
      "invoke_agent helper > execute_tool skipped",
      "invoke_agent helper > execute_tool skipped",
      "invoke_agent helper > execute_tool last",
      "invoke_agent helper > execute_tool found",
      "invoke_agent helper",
    )
  }

  @Test
  fun `every block makes its span`() {
    spanmint.flow("f") {
      flow("f") { agent("a") { step("s", "llm") { tool("t") { chat("acme", "c") {} } } } }
      embeddings("acme", "e") { retrieval("r") { guardrail("g") { operation("rerank") {} } } }
    }
    spanmint.agent("a") { spanmint.step("s", "llm") { spanmint.tool("t") {} } }
    spanmint.chat("acme", "c") { spanmint.embeddings("acme", "e") {} }
    spanmint.retrieval("r") { spanmint.guardrail("g") { spanmint.operation("rerank") {} } }

    assertThat(spans.map { it.name }).containsExactlyInAnyOrderElementsOf(EVERY_SPAN + EVERY_SPAN)
  }

  @Test
  fun `the receiver is the parent on a thread that has no context`() {
    spanmint.agent("helper") { thread { tool("t") {} }.join() }

    assertSpans("invoke_agent helper > execute_tool t", "invoke_agent helper")
  }

  @Test
  fun `the caller gets the same exception`() {
    val failure = IOException()

    val caught = runCatching { spanmint.tool("t") { throw failure } }.exceptionOrNull()

    assertThat(caught).isSameAs(failure)
    assertSpans("execute_tool t (java.io.IOException)")
  }

  @Test
  fun `plain blocks have attributes, prompts and budgets`() {
    spanmint.withAttribute(TENANT, "acme") {
      withPrompt("triage", "3") {
        agent("helper", budgetUsd = 0.3) {
          while (!spend().overBudget()) chat("acme", "m") { costUsd = 0.25 }
        }
      }
    }
    spanmint.withPrompt("reply") {
      withAttribute(TENANT, "globex") {
        flow("desk", budgetUsd = 0.1) { chat("acme", "m") { costUsd = 0.25 } }
      }
    }

    assertThat(spans.map { it[TENANT.key] })
      .containsExactly("acme", "acme", "acme", "globex", "globex")
    assertThat(spans.mapNotNull { it["gen_ai.prompt.name"] })
      .containsExactly("triage", "triage", "reply")
    assertThat(spans.filter { it["spanmint.budget.exceeded"] == true }.map { it.name })
      .containsExactly("invoke_agent helper", "invoke_workflow desk")
  }
}
