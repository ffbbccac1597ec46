package dev.spanmint.kotlinplugin.generate

import dev.spanmint.kotlinplugin.check.namespace
import dev.spanmint.kotlinplugin.check.setMembers
import dev.spanmint.kotlinplugin.read.KotlinMethod
import dev.spanmint.kotlinplugin.read.KotlinReading
import dev.spanmint.kotlinplugin.read.reader
import dev.spanmint.processor.model.SpanKind
import dev.spanmint.processor.translate.Constants
import dev.spanmint.processor.view.MethodView
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.name.Name
import org.jetbrains.kotlin.utils.exceptions.KotlinIllegalArgumentExceptionWithAttachments

/** What a generated class has. It may be asked for before annotations' arguments are resolved. */
internal class Members(
  val constants: Map<Name, ConstantKey> = mapOf(),
  val helpers: List<HelperKey> = listOf(),
) {
  val hasTools: Boolean = helpers.any { it.kind == SpanKind.TOOL }
}

internal fun membersOf(key: ClassKey, session: FirSession): Members =
  when (key) {
    is SetKey -> Members(constants = setConstants(key.origin, session))
    is AttributesKey -> readingEarly(key, session) { Members(constants = spanConstants(it)) }
    is SpansKey -> readingEarly(key, session) { Members(helpers = helpers(it)) }
  }

private fun readingEarly(
  key: ClassKey,
  session: FirSession,
  read: (List<KotlinMethod>) -> Members,
) = session.reader.provisionally { read(session.reader.classOf(key.origin)?.methods.orEmpty()) }

private fun setConstants(set: FirClassSymbol<*>, session: FirSession): Map<Name, ConstantKey> =
  set
    .setMembers(session)
    .mapNotNull { member ->
      // The name does not depend on the namespace.
      member.declaredIn("")?.let { unplaced ->
        Name.identifier(unplaced.constantName()) to
          ConstantKey(unplaced.type()) { set.namespace?.let(member::declaredIn)?.key() }
      }
    }
    .toMap()

private fun spanConstants(methods: List<KotlinMethod>): Map<Name, ConstantKey> =
  Constants(methods.map(::withKnownReadings)).all().associate {
    Name.identifier(it.name()) to ConstantKey(it.type(), it::key)
  }

/** A path through a type that is still to be inferred cannot be followed, and gets no constant. */
private fun withKnownReadings(method: KotlinMethod): MethodView =
  object : MethodView by method {
    override fun readings(): List<KotlinReading> =
      try {
        method.readings()
      } catch (_: KotlinIllegalArgumentExceptionWithAttachments) {
        listOf()
      }
  }

/** A helper has its function's name, unless that would clash with `Any` or with an overload. */
private fun helpers(methods: List<KotlinMethod>): List<HelperKey> {
  val taken =
    mutableSetOf("clone[]", "equals[java.lang.Object]", "finalize[]", "hashCode[]", "toString[]")
  return methods.map { method ->
    val function = method.member().function
    val erased = method.parameters().map { it.value().unwrapped.className() }
    val names =
      sequenceOf("${function.name}", "${function.name}Span") +
        generateSequence(2) { it + 1 }.map { "${function.name}Span$it" }
    val name = Name.identifier(names.first { taken.add("$it$erased") })
    HelperKey(name, method.span().kind(), function, method.symbol)
  }
}
