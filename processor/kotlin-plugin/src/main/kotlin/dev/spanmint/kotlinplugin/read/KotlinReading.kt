package dev.spanmint.kotlinplugin.read

import dev.spanmint.annotations.Redact
import dev.spanmint.processor.view.AnnotationView
import dev.spanmint.processor.view.DeclaredAttribute
import dev.spanmint.processor.view.PathNames
import dev.spanmint.processor.view.ReadingView
import java.util.Optional
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.utils.isStatic
import org.jetbrains.kotlin.fir.declarations.utils.isSuspend
import org.jetbrains.kotlin.fir.scopes.getFunctions
import org.jetbrains.kotlin.fir.scopes.getProperties
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFieldSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirPropertySymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirRegularClassSymbol
import org.jetbrains.kotlin.fir.types.isUnit
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.Name

/** Follows a `@ResultAttribute`'s path through properties, accessors, fields and `Optional`. */
internal class KotlinReading(private val use: AnnotationView, start: KotlinValue) : ReadingView {
  private val taken = mutableListOf<Plan.Step>()
  private val redacted = mutableListOf<KotlinDeclaration>()
  private var deadEnd: ReadingView.DeadEnd? = null
  private val end = follow(start)

  val steps: List<Plan.Step> = taken

  override fun attribute(): DeclaredAttribute = DeclaredAttribute.ofResult(use, end)

  override fun redactedSteps(): List<KotlinDeclaration> = redacted

  override fun deadEnd(): Optional<ReadingView.DeadEnd> = Optional.ofNullable(deadEnd)

  private fun follow(start: KotlinValue): KotlinValue {
    var current = opened(start)
    for (name in use.text("from").ifEmpty { null }?.split('.').orEmpty()) {
      val readable = readableIn(current)
      val (owner, member) =
        readable[name] ?: return current.also { deadEnd = PathNames.deadEnd(name, readable.keys) }
      val ownerClass = checkNotNull(owner.symbol)
      taken += member.asStepIn(ownerClass.classId)
      if (isRedacted(member, ownerClass, owner.session)) redacted += member.view
      current = opened(owner.member(member.resolvedReturnType))
    }
    return current
  }

  private tailrec fun opened(type: KotlinValue): KotlinValue {
    val held = type.argument(OPTIONAL.asFqNameString()) ?: return type
    taken += Plan.Step(OPTIONAL, Name.identifier("get"), Plan.Step.Kind.OPTIONAL)
    return opened(held)
  }

  /** A Kotlin property wins over an accessor, that over a getter, and that over a field. */
  private fun readableIn(type: KotlinValue): Map<String, Pair<KotlinValue, FirCallableSymbol<*>>> {
    val members =
      type.supertypes.values.flatMap { owner ->
        val scope = owner.symbol?.let(type.session.reader::scopeOf) ?: return@flatMap listOf()
        scope
          .getCallableNames()
          .flatMap { scope.getProperties(it) + scope.getFunctions(it) }
          .filter { it.isVisibleIn(type.session) && isReadable(it) }
          .map { owner to it }
      }
    return buildMap {
      val (fields, others) = members.partition { it.second is FirFieldSymbol }
      others.forEach { putIfAbsent(it.second.name.asString(), it) }
      for (each in others) {
        PathNames.propertyOf(each.second.name.asString()).ifPresent { putIfAbsent(it, each) }
      }
      fields.forEach { putIfAbsent(it.second.name.asString(), it) }
    }
  }

  private fun isReadable(member: FirCallableSymbol<*>) =
    !member.isStatic &&
      member.receiverParameterSymbol == null &&
      member.contextParameterSymbols.isEmpty() &&
      (member !is FirNamedFunctionSymbol || isAccessor(member))

  private fun isAccessor(function: FirNamedFunctionSymbol) =
    function.valueParameterSymbols.isEmpty() &&
      !function.isSuspend &&
      !function.resolvedReturnType.isUnit &&
      !PathNames.isOfObject(function.name.asString()) &&
      !COMPONENT.matches(function.name.asString())

  private fun isRedacted(
    member: FirCallableSymbol<*>,
    owner: FirRegularClassSymbol,
    session: FirSession,
  ): Boolean {
    val targets = (member as? FirPropertySymbol)?.targets ?: listOf(member)
    return targets.any { it.view.has(Redact::class.java) } ||
      owner.parts(session).orEmpty().any { it.name == member.name && it.isRedacted }
  }

  private companion object {
    val OPTIONAL = ClassId.fromString("java/util/Optional")

    /** A data class's `component1` would be a way around its property's `@Redact`. */
    val COMPONENT = Regex("component\\d+")
  }
}

internal fun FirCallableSymbol<*>.asStepIn(owner: ClassId): Plan.Step =
  Plan.Step(
    owner,
    name,
    when (this) {
      is FirPropertySymbol -> Plan.Step.Kind.PROPERTY
      is FirFieldSymbol -> Plan.Step.Kind.JAVA_FIELD
      else -> Plan.Step.Kind.FUNCTION
    },
  )
