package dev.spanmint.kotlinplugin.validate

import dev.spanmint.kotlinplugin.Source
import dev.spanmint.kotlinplugin.compile
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class DeclarationRulesTest {
  @Test
  fun `each line draws the tag in its comment, and no other`() {
    val source =
      Source(
        "Main.kt",
        """
        import dev.spanmint.annotations.*
        @Agent class Unclear { fun ask() {}; fun reset() {} } // EntryPoint
        @Agent object Empty { private fun ask() {} } // EntryPoint
        @Tool @Step fun both() {} // ConflictingSpans
        interface One { @Tool fun run() }
        interface Other { @Step fun run() }
        class Two : One, Other { override fun run() {} } // ConflictingSpans
        @Agent(budgetUsd = -1.0) fun broke() {} // InvalidValue
        @Tool fun twice(@UserId a: String, @UserId b: String) {} // DuplicateAttribute
        @Tool fun anything(@Attribute("shop.item") item: Any) {} // AttributeType
        @Tool fun encoded(@Attribute("shop.wait") wait: kotlin.time.Duration) {} // AttributeType
        @JvmInline value class Id(val raw: Long)
        @Tool fun wrapped(@UserId user: Id, @Attribute("shop.sizes") vararg sizes: Int) {}
        @Tool @ResultAttribute(key = "shop.n", from = "size") fun lost() = "" // ResultPath
        data class Card(@field:Redact val number: String)
        @Tool @ResultAttribute(key = "shop.a", from = "number") fun a() = Card("") // RedactedAttribute
        @Tool @ResultAttribute(key = "shop.b", from = "component1") fun b() = Card("") // ResultPath
        @Tool @ResultAttribute(key = "shop.c", from = "pin") fun c() = Owner("") // RedactedAttribute
        @Tool @Redact suspend fun nothing() {} // NoEffect
        @Tool fun lazily() = sequenceOf(1) // EndsEarly
        @Suppress("spanmint:EndsEarly") @Tool fun timed() = sequenceOf(1)
        @Tool tailrec fun loop(n: Int): Int = if (n == 0) 0 else loop(n - 1) // NotTraceable
        @Tool inline fun copied(block: () -> Unit) = block() // NotTraceable
        @Tool external fun native() // NotTraceable
        class Heir : Base() // NotTraceable
        abstract class Between : Base()
        class Overrider : Between() { override fun find() = super.find() }
        open class Plain { fun run() {} }
        class Mixed : Plain(), One // NotTraceable
        @Agent class Late : Plain() // NotTraceable
        @Agent open class Early { fun ask() {} }
        class Content : Early()
        @Agent(name = "other") class Renamed : Early() // NoEffect
        fun idle(@UserId user: String) {} // NoEffect
        fun @receiver:Redact String.idle() {} // NoEffect
        interface Lends { fun find(@UserId user: String) }
        class Borrows : Lends { @Tool override fun find(user: String) {} }
        interface Offers { fun run(@UserId user: String) }
        class Aliased : Offers { @dev.spanmint.kotlin.Workflow override fun run(user: String) {} }
        class Holder(@param:Redact val pin: String) // NoEffect
        class Field { @Redact val pin = "" } // NoEffect
        class Made(@UserId user: String) // NoEffect
        @JvmInline value class Pin(@param:Redact val raw: String) // NoEffect
        @ManualSpans class Bare // NoEffect
        @get:Tool val size get() = 1 // NoEffect
        val lambda = @Tool { 1 } // NoEffect
        fun interface Finder { @Tool fun find() }
        val constructed = Finder {} // UntracedInstance
        fun use(finder: Finder): Unit = use {} // UntracedInstance
        @Suppress("spanmint:UntracedInstance") val fake = Finder {}
        fun outer() { @Tool fun inner() {} } // NoEffect
        """,
      )
    val expected =
      source.text
        .lines()
        .withIndex()
        .filter { "// " in it.value }
        .map { (index, line) ->
          "${index + 1} [${line.substringAfter("// ")}]"
        }

    val messages = compile(source, BASE, OWNER).messages

    assertThat(messages.map { "${it.line} ${it.text.substringBefore(' ')}" })
      .describedAs(messages.joinToString("\n"))
      .containsExactlyInAnyOrderElementsOf(expected)
  }

  @Test
  fun `a value class that tries to redact its content is told how, once`() {
    val source = "@JvmInline value class Pin(@dev.spanmint.annotations.Redact val raw: String)"

    assertThat(compile(source).errors.single().text).contains("Make the property private")
  }

  @Test
  fun `Java and Kotlin are told the same`() {
    val kotlin =
      """
      import dev.spanmint.annotations.*
      @Agent class A { fun ask(q: String) {}; fun reset() {} }
      class B {
        @Operation("chat") fun a() {}
        @Tool @Step fun b() {}
        @Chat fun c(@ToolCallId id: String, @Redact @Attribute("shop.card") card: String) {}
        fun d(@UserId user: String) {}
      }
      """
    val java =
      """
      import dev.spanmint.annotations.*;
      @Agent class A { public void ask(String q) {} public void reset() {} }
      class B {
        @Operation("chat") void a() {}
        @Tool @Step void b() {}
        @Chat void c(@ToolCallId String id, @Redact @Attribute("shop.card") String card) {}
        void d(@UserId String user) {}
      }
      """

    val fromJava = compile(Source("A.java", java)).messages.map { it.line to it.text }

    assertThat(compile(kotlin).messages.map { it.line to it.text })
      .hasSize(6)
      .containsExactlyInAnyOrderElementsOf(fromJava)
  }

  @Test
  fun `Java's implementation of a Kotlin interface needs a span of its own`() {
    val kotlin =
      """
      interface Finder { @dev.spanmint.annotations.Tool fun find() }
      open class InKotlin : Finder { override fun find() {} }
      """
    val java =
      """
      class Uses {
        static class Bare implements Finder { public void find() {} }
        static class Own implements Finder { @dev.spanmint.annotations.Tool public void find() {} }
        static class Heir extends InKotlin {}
        Object[] all(dev.spanmint.Spanmint spanmint) {
          return new Object[] {new InKotlin(), new Heir(), new TracedUses_Own(spanmint),
            new Bare()};
        }
      }
      """

    val message = compile(Source("Main.kt", kotlin), Source("Uses.java", java)).messages.single()

    assertThat(message.line).isEqualTo(7)
    assertThat(message.text).startsWith("[UntracedInstance] This Bare records no span")
  }

  @Test
  fun `Java's path finds a redacted property by each way to read it`() {
    val kotlin =
      """
      import dev.spanmint.annotations.Redact
      data class Card(@param:Redact val pin: String, @param:Redact @JvmField val code: String, val owner: String)
      """
    val java =
      """
      import dev.spanmint.annotations.*;
      class Bank {
        @Tool @ResultAttribute(key = "bank.a", from = "pin") Card a() { return null; }
        @Tool @ResultAttribute(key = "bank.b", from = "component1") Card b() { return null; }
        @Tool @ResultAttribute(key = "bank.c", from = "code") Card c() { return null; }
        @Tool @ResultAttribute(key = "bank.d", from = "component3") Card d() { return null; }
      }
      """

    val messages = compile(Source("Main.kt", kotlin), Source("Bank.java", java)).messages

    assertThat(messages.map { it.line }).containsExactly(3, 4, 5)
    assertThat(messages).allMatch { it.text.startsWith("[RedactedAttribute]") }
  }

  @Test
  fun `Java's path finds a redacted property beside a value class`() {
    val kotlin =
      """
      import dev.spanmint.annotations.Redact
      @JvmInline value class Id(val raw: String)
      data class Card(val id: Id, @param:Redact val pin: String, @param:Redact @JvmField val code: String, val owner: String)
      """
    val java =
      """
      import dev.spanmint.annotations.*;
      class Bank {
        @Tool @ResultAttribute(key = "bank.a", from = "pin") Card a() { return null; }
        @Tool @ResultAttribute(key = "bank.b", from = "component2") Card b() { return null; }
        @Tool @ResultAttribute(key = "bank.c", from = "code") Card c() { return null; }
        @Tool @ResultAttribute(key = "bank.d", from = "owner") Card d() { return null; }
      }
      """

    for (withPlugin in listOf(true, false)) {
      val messages =
        compile(Source("Main.kt", kotlin), Source("Bank.java", java), withPlugin = withPlugin)
          .messages

      assertThat(messages.map { it.line }).containsExactly(3, 4, 5)
      assertThat(messages).allMatch { it.text.startsWith("[RedactedAttribute]") }
    }
  }

  @Test
  fun `Java cannot pass a redacted property down`() {
    val kotlin =
      """
      import dev.spanmint.annotations.Redact
      data class Card(@param:Redact val pin: String, val owner: String)
      """
    val java =
      """
      import io.opentelemetry.api.common.AttributeKey;
      class Bank {
        void open(dev.spanmint.Spanmint spanmint, Card card, int[] codes) {
          spanmint.scope().attribute(AttributeKey.stringKey("bank.pin"), card.getPin());
          spanmint.scope().attribute(AttributeKey.stringKey("bank.owner"), card.getOwner());
          spanmint.scope().attribute(AttributeKey.longKey("bank.codes"), codes.length);
        }
      }
      """

    val message = compile(Source("Main.kt", kotlin), Source("Bank.java", java)).messages.single()

    assertThat(message.line).isEqualTo(4)
    assertThat(message.text).startsWith("[RedactedAttribute]")
  }

  private companion object {
    val BASE =
      Source(
        "Base.java",
        "public class Base { @dev.spanmint.annotations.Tool public void find() {} }",
      )
    val OWNER =
      Source("Owner.java", "public record Owner(@dev.spanmint.annotations.Redact String pin) {}")
  }
}
