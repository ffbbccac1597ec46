package dev.spanmint.kotlinplugin.read

import dev.spanmint.processor.view.MemberView
import org.jetbrains.kotlin.descriptors.Modality
import org.jetbrains.kotlin.descriptors.Visibilities
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin
import org.jetbrains.kotlin.fir.declarations.utils.isStatic
import org.jetbrains.kotlin.fir.scopes.FirTypeScope
import org.jetbrains.kotlin.fir.scopes.MemberWithBaseScope
import org.jetbrains.kotlin.fir.scopes.getDirectOverriddenMembersWithBaseScopeSafe
import org.jetbrains.kotlin.fir.scopes.getFunctions
import org.jetbrains.kotlin.fir.symbols.impl.FirCallableSymbol
import org.jetbrains.kotlin.fir.symbols.impl.FirNamedFunctionSymbol
import org.jetbrains.kotlin.fir.unwrapFakeOverridesOrDelegated
import org.jetbrains.kotlin.name.ClassId
import org.jetbrains.kotlin.name.StandardClassIds

/**
 * A function of a class, whether that declares or inherits it, or a top-level function.
 *
 * @property function as the class sees it, with the supertypes' type arguments filled in
 * @property declarations the one that a call runs, then those that it overrides, nearest first
 */
internal class KotlinMember(
  val function: FirNamedFunctionSymbol,
  val declarations: List<FirNamedFunctionSymbol> = listOf(function),
) : MemberView {
  private val lineage = declarations.map { it.view }

  /** Whether `by` hands the call to another object, whose own function opens the span. */
  private val isDelegated = function.origin == FirDeclarationOrigin.Delegated

  override fun lineage(): List<KotlinDeclaration> = lineage

  override fun isAbstract(): Boolean =
    isDelegated || declarations.first().resolvedStatus.modality == Modality.ABSTRACT

  override fun canBeEntryPoint(): Boolean =
    function.resolvedStatus.visibility == Visibilities.Public &&
      !function.isStatic &&
      !isDelegated &&
      declarations.first().origin !is FirDeclarationOrigin.Synthetic &&
      declarations.first().origin !is FirDeclarationOrigin.Plugin &&
      declarations.none { it.callableId.classId in IMPLIED }

  companion object {
    private val IMPLIED =
      setOf(StandardClassIds.Any, StandardClassIds.Enum, ClassId.fromString("java/lang/Object"))

    /** The functions in a class's scope. */
    fun allIn(scope: FirTypeScope): List<KotlinMember> =
      scope.getCallableNames().flatMap(scope::getFunctions).mapNotNull { function ->
        declarationsOf(function, scope).ifEmpty { null }?.let { KotlinMember(function, it) }
      }

    /** Leaves out the copies that the compiler makes for the classes that inherit a function. */
    private fun declarationsOf(
      function: FirNamedFunctionSymbol,
      scope: FirTypeScope,
    ): List<FirNamedFunctionSymbol> {
      val reached = linkedSetOf<FirCallableSymbol<*>>(function)
      val pending = ArrayDeque(listOf(MemberWithBaseScope<FirCallableSymbol<*>>(function, scope)))
      while (pending.isNotEmpty()) {
        val next = pending.removeFirst()
        next.baseScope.getDirectOverriddenMembersWithBaseScopeSafe(next.member).filterTo(pending) {
          reached.add(it.member)
        }
      }
      return reached
        .mapNotNull { it.unwrapFakeOverridesOrDelegated() as? FirNamedFunctionSymbol }
        .distinct()
    }
  }
}
