package dev.spanmint.kotlinplugin.check

import dev.spanmint.annotations.AttributeSet
import dev.spanmint.kotlinplugin.generate.keyType
import dev.spanmint.kotlinplugin.read.KotlinAnnotation
import dev.spanmint.kotlinplugin.read.KotlinValue
import dev.spanmint.kotlinplugin.read.isAnnotated
import dev.spanmint.kotlinplugin.read.view
import dev.spanmint.processor.check.DeclaredSet
import dev.spanmint.processor.conventions.KeyType
import kotlin.jvm.optionals.getOrNull
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.fir.FirSession
import org.jetbrains.kotlin.fir.declarations.FirResolvePhase
import org.jetbrains.kotlin.fir.extensions.predicate.LookupPredicate
import org.jetbrains.kotlin.fir.resolve.ScopeSession
import org.jetbrains.kotlin.fir.scopes.FirTypeScope
import org.jetbrains.kotlin.fir.scopes.unsubstitutedScope
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirClassSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirFunctionSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirVariableSymbol
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.FqName

internal val ATTRIBUTE_SET = ClassId.topLevel(FqName(AttributeSet::class.java.name))

/** Matches the sets in the Kotlin files that are being compiled. */
internal val IS_SET = LookupPredicate.create { annotated(ATTRIBUTE_SET.asSingleFqName()) }

/** An abstract member of a set. It has no [type] if it cannot be an attribute. */
internal class SetMember(val symbol: FirCallableSymbol<*>, val type: KeyType?) {
  fun declaredIn(namespace: String): DeclaredSet.Member? = type?.let {
    DeclaredSet.Member.of(namespace, symbol.name.asString(), it)
  }
}

internal fun FirClassSymbol<*>.members(session: FirSession, scopes: ScopeSession): FirTypeScope =
  unsubstitutedScope(session, scopes, false, FirResolvePhase.STATUS)

/** The abstract functions and properties of a set, with those that it inherits. */
internal fun FirClassSymbol<*>.setMembers(session: FirSession): List<SetMember> {
  val scope = members(session, ScopeSession())
  val symbols = mutableListOf<FirCallableSymbol<*>>()
  for (name in scope.getCallableNames()) {
    scope.processFunctionsByName(name, symbols::add)
    scope.processPropertiesByName(name, symbols::add)
  }
  return symbols
    .filter { it.rawStatus.modality == Modality.ABSTRACT }
    .map { member ->
      val type = KotlinValue(member.resolvedReturnType, session).keyType().getOrNull()
      SetMember(member, type?.takeIf { member.isPlainAccessor })
    }
}

private val FirCallableSymbol<*>.isPlainAccessor: Boolean
  get() =
    receiverParameterSymbol == null &&
      contextParameterSymbols.isEmpty() &&
      !rawStatus.isSuspend &&
      (this !is FirVariableSymbol<*> || isVal) &&
      (this !is FirFunctionSymbol<*> || valueParameterSymbols.isEmpty())

/** The class's `@AttributeSet`, if it has one. */
internal val FirClassSymbol<*>.setAnnotation: KotlinAnnotation?
  get() = if (isAnnotated) view.annotations().find { it.`is`(AttributeSet::class.java) } else null

internal val FirClassSymbol<*>.namespace: String?
  get() = setAnnotation?.text("value")

/** What the class declares, if it is a set. */
internal fun FirClassSymbol<*>.declaredSet(session: FirSession): DeclaredSet? {
  val namespace = namespace ?: return null
  val members = setMembers(session).mapNotNull { it.declaredIn(namespace) }
  return DeclaredSet(classId.asFqNameString(), namespace, members.distinct())
}
