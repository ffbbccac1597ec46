package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.check.file
import dev.spanmint.kotlinplugin.check.verifyMarks
import io.opentelemetry.api.common.AttributeKey
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Tag
import org.junit.jupiter.api.Test

@Tag("slow")
class AttributeSetTest {
  @Test
  fun `a set has constants, in its own compilation and in later ones`() {
    val user =
      verifyMarks(
        file("Main.kt", "fun keys() = listOf(AcmeAttributes.TENANT_ID, Fields.SEATS)"),
        file("Fields.kt", "object Fields { val SEATS: AttributeKey<Long> = AcmeAttributes.SEATS }"),
        file(
          "Plain.java",
          "public class Plain { public static Object key() { return AcmeAttributes.REGIONS; } }",
        ),
        libraries = listOf(library),
      )

    val program = user.load()
    assertThat(program.call("own", owner = "app.AcmeKt"))
      .isEqualTo(listOf(TENANT, AttributeKey.booleanKey("shop.cart.is_gift")))
    assertThat(program.call("keys", owner = "app.MainKt"))
      .isEqualTo(listOf(TENANT, AttributeKey.longKey("acme.seats")))
    assertThat(program.call("key", owner = "app.Plain"))
      .isEqualTo(AttributeKey.stringArrayKey("acme.regions"))
  }

  @Test
  fun `later compilations know the set's namespace, in either language`() {
    val uses =
      """
      span.setAttribute("acme.tenant", "t"); // ERROR [UnknownAttribute] "acme.tenant" is not an attribute of @AttributeSet app.Acme.
      span.setAttribute("acme.seats", "t"); // ERROR [AttributeType]
      span.setAttribute("acme.tenant_id", "t");
      span.setAttribute("shop.cart.gift", true); // ERROR [UnknownAttribute]
      span.setAttribute("depot.sise", 1); // ERROR [UnknownAttribute]
      """
    val libraries = listOf(library)
    verifyMarks(file("Later.kt", "fun f(span: Span) {$uses}"), libraries = libraries)
    verifyMarks(
      file("Later.java", "class Later { void f(Span span) {$uses} }"),
      libraries = libraries,
    )
  }

  @Test
  fun `compiling a set again replaces what the last build left on the class path`() {
    val again =
      verifyMarks(
        file(
          "Acme.kt",
          """
          @AttributeSet("acme") interface Acme { val plan: String }
          fun own() = AcmeAttributes.PLAN
          """,
        ),
        libraries = listOf(library),
      )

    assertThat(again.classes.resolve("app/AcmeAttributes.class")).exists()
  }

  @Test
  fun `what is generated counts as output of the set's file, which incremental builds track`() {
    for (name in listOf("app/AcmeAttributes", "dev/spanmint/sets/of_acme/Set_app_Acme")) {
      assertThat(library.classes.resolve("$name.class"))
        .content(Charsets.ISO_8859_1)
        .contains("Acme.kt")
    }
  }

  @Test
  fun `leaves to kapt what kapt has written`() {
    val compilation =
      verifyMarks(
        file(
          "Acme.kt",
          """
          @AttributeSet("acme") interface Acme { val plan: String }
          fun own() = AcmeAttributes.FROM_KAPT
          """,
        ),
        file(
          "AcmeAttributes.java",
          "public class AcmeAttributes { public static int FROM_KAPT = 7; }",
        ),
      )

    assertThat(compilation.load().call("own", owner = "app.AcmeKt")).isEqualTo(7)
    assertThat(compilation.classes.resolve("dev/spanmint/sets")).doesNotExist()
  }

  @Test
  fun `reports what is wrong with a set, and knows the module's Java sets`() {
    verifyMarks(
      file(
        "Main.kt",
        """
        @AttributeSet("gen_ai.mine") interface Reserved // ERROR [InvalidAttributeSet] "gen_ai.mine" cannot be your namespace.
        @AttributeSet("a") class Concrete // ERROR [InvalidAttributeSet] Concrete is no interface.
        @AttributeSet("b") interface Members {
          fun find(id: String): String // ERROR [InvalidAttributeSet] Members.find() cannot be an attribute.
          val thing: Any // ERROR [InvalidAttributeSet]
          suspend fun slow(): String // ERROR [InvalidAttributeSet]
          val userId: String
          val userID: String // ERROR [DuplicateAttribute] "b.user_id" is already declared by Members.userId.
          fun helper(id: String) = id
        }
        @AttributeSet("server") interface Server { val port: String } // ERROR [AttributeType]
        @AttributeSet("c") interface Taken // ERROR [NameClash] app.Taken would generate app.TakenAttributes,
        class TakenAttributes
        class Outer { @AttributeSet("d") interface In }
        @AttributeSet("e") interface Outer_In // ERROR [NameClash] app.Outer.In and app.Outer_In would both generate
        fun use(span: Span) {
          span.setAttribute("yard.size", 1)
          span.setAttribute("yard.sise", 1) // ERROR [UnknownAttribute] "yard.sise" is not an attribute of @AttributeSet app.Sets.Yard.
          span.setAttribute("yard.gates", 1) // ERROR [AttributeType] "yard.gates" takes string[], not long.
        }
        """,
      ),
      file(
        "Sets.java",
        """class Sets { @AttributeSet("yard") interface Yard { int size(); java.util.List<String> gates(); } }""",
      ),
    )
  }

  private companion object {
    val TENANT: AttributeKey<String> = AttributeKey.stringKey("acme.tenant_id")

    val library by lazy {
      verifyMarks(
        file(
          "Acme.kt",
          """
          import app.AcmeAttributes.TENANT_ID
          fun own() = listOf(TENANT_ID, My_Shop_CartAttributes.IS_GIFT)
          const val ACME = "acme"
          interface Tenanted { val tenantId: String }
          @AttributeSet(ACME) interface Acme : Tenanted {
            fun seats(): Int
            val regions: List<String>?
          }
          internal object My_Shop { @AttributeSet("shop.cart") interface Cart { val isGift: Boolean } }
          """,
        ),
        file("Depot.java", """@AttributeSet("depot") interface Depot { long size(); }"""),
      )
    }
  }
}
